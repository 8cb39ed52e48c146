#include "lda/cosine.h"

#include <cmath>

#include "kernels/arrays/dots.h"
#include "mx/algebra/dots.h"
#include "mx/arrays/axis.h"
#include "threads/parallel.h"

namespace mess::lda {

Matrix cosines(const Matrices& a, const Matrices& b) {
  Matrices held;
  const auto gather = [&](const Matrices& parts) {
    mx::FloatRows rows;
    for (const Matrix& part : parts) {
      held.push_back(part.as(Type::f32));
      require(part.cols() == held[0].cols(), Fault::shape, "cannot compare rows of ",
              held[0].cols(), " and ", part.cols(), " columns");
      const mx::FloatRows own = mx::float_rows(held.back());
      rows.insert(rows.end(), own.begin(), own.end());
    }
    return rows;
  };
  const mx::FloatRows left = gather(a);
  const mx::FloatRows right = gather(b);
  const Index width = held.empty() ? 0 : held[0].cols();
  const auto scales = [&](const mx::FloatRows& rows) {
    std::vector<double> reciprocals(rows.size());
    parallel_blocks(std::ssize(rows), mx::lines_per_task(width), [&](Index first, Index count) {
      for (Index r = first; r < first + count; ++r) {
        float square = 0;
        kernels::row_dots({&rows[r], 1}, {&rows[r], 1}, width, &square, 1);
        require(std::isfinite(square), Fault::value,
                "found NaN or a value too large to use in row ", r);
        reciprocals[r] = square > 0 ? 1 / std::sqrt(double{square}) : 0;
      }
    });
    return reciprocals;
  };
  const std::vector<double> left_scales = scales(left);
  const std::vector<double> right_scales = scales(right);
  const Matrix products = mx::dots(left, right, width);
  Matrix result(products.rows(), products.cols(), Type::f64);
  parallel_blocks(result.rows(), mx::lines_per_task(result.cols()), [&](Index first, Index count) {
    for (Index r = first; r < first + count; ++r) {
      std::transform(
          right_scales.begin(), right_scales.end(), products.row<float>(r),
          result.writable_row<double>(r),
          [own = left_scales[r]](double other, double product) { return own * other * product; });
    }
  });
  return result;
}

}  // namespace mess::lda
