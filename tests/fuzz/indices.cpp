// The indices and ranges of "mx slice" and "mx replace": those of the rows, a comma, the columns'.

#include "fuzz.h"
#include "mx/arrays/slice.h"
#include "mx/sampling/random.h"

namespace mess::fuzz {
namespace {

const Target indices_target("indices", [](std::string_view bytes) {
  static const Matrix x = mx::random(11, 5, {{Type::f32, 100}});
  const std::string rows(take_until(bytes, ','));
  const mx::SliceOptions where{rows, std::string(bytes)};
  check(mx::replace(x, mx::slice(x, where), where).values() == x.values(),
        "putting a slice back changes nothing");
});

}  // namespace
}  // namespace mess::fuzz
