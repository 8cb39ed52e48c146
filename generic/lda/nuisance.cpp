#include "lda/nuisance.h"

#include <algorithm>
#include <cmath>

#include "base/cancel.h"
#include "base/groups.h"
#include "memory/budget.h"
#include "mx/algebra/dots.h"
#include "mx/algebra/factorisations.h"
#include "mx/algebra/product.h"
#include "mx/arrays/shape.h"
#include "mx/sampling/random.h"
#include "threads/parallel.h"

namespace mess::lda {
namespace {

Matrix centred_rows(const Frames& data, Index first, Index count,
                    const std::vector<double>& centre) {
  Matrix rows(count, std::ssize(centre), Type::f32);
  parallel_blocks(count, 16, [&](Index at, Index size) {
    data.copy_centred(first + at, size, centre, rows.writable_row<float>(at), rows.cols());
  });
  return rows;
}

/// W, the rows less the means of their classes. It is as large as the data, so it is kept in
/// blocks, and each product reads it once, in order.
class Deviations {
 public:
  Deviations(const Frames& data, const std::vector<std::string>& classes) : total_(data.dims()) {
    const std::vector<double> origin(data.dims());
    for (Index first = 0; first < data.count(); first += block_rows) {
      const Index count = std::min(block_rows, data.count() - first);
      Matrix& block = blocks_.emplace_back(centred_rows(data, first, count, origin));
      for (Index r = 0; r < count; ++r) {
        rows_.push_back(block.writable_row<float>(r));
      }
    }
    for (const auto& [name, own] : positions_by_name(classes)) {
      check_cancelled();
      keep_to_budget();
      remove_mean(own);
    }
  }

  /// Of the rows as they were given.
  Matrix mean() const {
    return tabulate(1, dims(), [&](Index /*r*/, Index c) {
      return total_[c] / static_cast<double>(rows_.size());
    });
  }

  /// mixtures W
  Matrix mixed(const Matrix& mixtures) const {
    Matrix sum = Matrix::filled(mixtures.rows(), dims(), 0, Type::f32);
    Index first = 0;
    for (const Matrix& block : blocks_) {
      const Matrix shares = tabulate(mixtures.rows(), block.rows(),
                                     [&](Index i, Index r) { return mixtures.at(i, first + r); });
      const Matrix part = mx::product(shares.as(Type::f32), block);
      std::transform(part.row<float>(), part.row<float>(part.rows()), sum.row<float>(),
                     sum.writable_row<float>(), std::plus());
      first += block.rows();
    }
    return sum;
  }

  /// directions W'
  Matrix along(const Matrix& directions) const {
    return mx::transpose(
        mx::dots({rows_.begin(), rows_.end()}, mx::float_rows(directions), dims()));
  }

 private:
  static constexpr Index block_rows = 256;

  Index dims() const { return std::ssize(total_); }

  void remove_mean(const std::vector<Index>& own) {
    std::vector<double> sum(dims());
    for (const Index r : own) {
      std::transform(sum.begin(), sum.end(), rows_[r], sum.begin(), std::plus());
    }
    const double share = 1 / static_cast<double>(own.size());
    for (const Index r : own) {
      std::transform(rows_[r], rows_[r] + dims(), sum.begin(), rows_[r],
                     [&](float x, double s) { return static_cast<float>(x - s * share); });
    }
    std::transform(total_.begin(), total_.end(), sum.begin(), total_.begin(), std::plus());
  }

  Matrices blocks_;
  std::vector<float*> rows_;
  std::vector<double> total_;
};

struct Basis {
  Matrix rows;
  std::vector<double> strengths;  ///< the singular values of what was given
};

/// Orthonormal rows with the span of these, strongest first, less what is only rounding.
Basis orthonormal(const Matrix& rows, Index most) {
  if (rows.rows() == 0) {
    return {rows, {}};
  }
  const mx::Eigensystem eigen = mx::symmetric_eigensystem(mx::dots(rows, rows));
  std::vector<double> strengths;
  for (Index i = 0;
       i < std::min(most, rows.rows()) && eigen.values.at(i, 0) > 1e-6 * eigen.values.at(0, 0);
       ++i) {
    strengths.push_back(std::sqrt(eigen.values.at(i, 0)));
  }
  const Matrix mixing = tabulate(std::ssize(strengths), rows.rows(), [&](Index i, Index r) {
    return eigen.vectors.at(r, i) / strengths[i];
  });
  return {mx::product(mixing.as(Type::f32), rows), strengths};
}

}  // namespace

Nuisance::Nuisance(const Frames& data, const std::vector<std::string>& classes,
                   const NapOptions& options) {
  data.require_some();
  require(std::ssize(classes) == data.count(), Fault::shape, "there are ", classes.size(),
          " classes for ", data.count(), " rows");
  require_within(static_cast<double>(options.rank), 1, 4096, "-rank");
  require_within(static_cast<double>(options.passes), 0, 100, "-passes");
  const Deviations within(data, classes);
  mean_ = within.mean();

  // The iteration runs on mixtures of the rows, which are far fewer than the columns.
  const Index size = std::min(options.rank + 10, data.count());
  Matrix mixtures = mx::random(size, data.count(), {{Type::f32}, mx::Distribution::normal});
  for (Index pass = 0; pass <= options.passes; ++pass) {
    mixtures = orthonormal(within.along(within.mixed(mixtures)), size).rows;
  }
  const Basis basis = orthonormal(within.mixed(mixtures), options.rank);
  directions_ = basis.rows;
  cuts_ = tabulate(directions_.rows(), 1, [&](Index i, Index /*c*/) {
    return options.soft ? 1 - basis.strengths.back() / basis.strengths[i] : 1;
  });
}

Nuisance::Nuisance(const Record& record)
    : mean_(record.numbers("mean", 1)),
      directions_(record.matrix("directions").as(Type::f32)),
      cuts_(record.numbers("cuts", directions_.rows(), 1)) {
  require(directions_.cols() == mean_.cols(), Fault::format, "the directions do not fit the mean");
}

Record Nuisance::record() const {
  return Record({{"mean", mean_}, {"directions", directions_}, {"cuts", cuts_}});
}

Matrix Nuisance::project(const Frames& data) const {
  data.require_dims(mean_.cols(), "the projection");
  Matrix rows = centred_rows(data, 0, data.count(), mean_.values());
  const Matrix along = mx::dots(rows, directions_);
  const Matrix amounts = tabulate(along.rows(), along.cols(), [&](Index r, Index i) {
    return along.at(r, i) * cuts_.at(i, 0);
  });
  const Matrix nuisance = mx::product(amounts.as(Type::f32), directions_);
  std::transform(rows.row<float>(), rows.row<float>(rows.rows()), nuisance.row<float>(),
                 rows.writable_row<float>(), std::minus());
  return rows;
}

}  // namespace mess::lda
