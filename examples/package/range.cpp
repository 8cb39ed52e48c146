// A whole package, built as a module: the range that each column of some features covers.
#include "binding/package.h"
#include "mx/arrays/reduce.h"
#include "mx/arrays/shape.h"
#include "mx/formulas/evaluate.h"

namespace mess::range {
namespace {

/// A kind of object. In a larger package this part goes in generic/.
class Range {
 public:
  static constexpr Kind kind{"range", "range"};

  explicit Range(const Matrix& x) : low_(mx::minimum(x, {})), high_(mx::maximum(x, {})) {}
  explicit Range(const Record& record) : Range(record.matrix("ends")) {}

  Record record() const { return Record().set("ends", mx::join_rows({low_, high_})); }
  Index bytes() const { return low_.bytes() + high_.bytes(); }
  Facts facts() const { return {{"dims", low_.cols()}}; }

  /// (x - low) / (high - low)
  Matrix scale(const Matrix& x) const {
    return mx::arithmetic<'/'>(mx::arithmetic<'-'>(x, low_), mx::arithmetic<'-'>(high_, low_));
  }

 private:
  Matrix low_;
  Matrix high_;
};

void add_commands(tcl::Table& table) {
  table.saves<Range>();
  table.add("fit x", "The range of each column.", [](const Matrix& x) { return Range(x); });
  table.map("scale range x", "The features, with the range mapped onto 0 to 1.",
            [](const Range& range, const Matrix& x) { return range.scale(x); });
}

const tcl::Package package("Range", "the ranges of features", add_commands,
                           {.front_end = tcl::FrontEndRule::checks});

}  // namespace
}  // namespace mess::range
