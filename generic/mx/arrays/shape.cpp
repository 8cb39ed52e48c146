#include "mx/arrays/shape.h"

#include <algorithm>

#include "kernels/arrays/transpose.h"
#include "mx/arrays/row_loops.h"
#include "threads/parallel.h"

namespace mess::mx {
namespace {

/// The type and rate of the parts once joined.
std::pair<Type, double> shared_by(const Matrices& parts) {
  require(!parts.empty(), Fault::empty, "there is nothing to join");
  Type type = Type::f32;
  double rate = 0;
  for (const Matrix& part : parts) {
    type = promoted(type, part.type());
    rate = common_rate(rate, part.rate());
  }
  return {type, rate};
}

}  // namespace

Matrix transpose(const Matrix& x) {
  if (x.is_vector()) {
    return x.reshaped(x.cols(), x.rows());
  }
  Matrix result(x.cols(), x.rows(), x.type());
  with_type(x.type(), [&]<class T>() {
    const Index down =
        std::min(x.rows(), std::max<Index>(256, round_up(lines_per_task(x.cols()), 16)));
    const Index across = std::max<Index>(256, round_up(lines_per_task(down), 16));
    const Index panels = divide_up(x.cols(), across);
    parallel_for(x.size() > 0 ? divide_up(x.rows(), down) * panels : 0, [&](Index task) {
      const Index r = task / panels * down;
      const Index c = task % panels * across;
      kernels::transpose(kernels::Transposal<T>{x.row<T>(r) + c, std::min(down, x.rows() - r),
                                                std::min(across, x.cols() - c), x.cols(),
                                                result.writable_row<T>(c) + r, x.rows()});
    });
  });
  return result;
}

Matrix rows(const Matrix& x, Index first, Index count) {
  Matrix result(count, x.cols(), x.type(), x.rate());
  with_type(x.type(), [&]<class T>() {
    std::copy_n(x.row<T>(first), result.size(), result.writable_row<T>());
  });
  return result;
}

Matrix columns(const Matrix& x, Index first, Index count) {
  Matrix result(x.rows(), count, x.type(), x.rate());
  with_type(x.type(), [&]<class T>() {
    copy_rows(x.rows(), count, strided(x.row<T>() + first, x.cols()),
              strided(result.writable_row<T>(), count));
  });
  return result;
}

Matrix pick_rows(const Matrix& x, std::span<const Index> positions, double rate) {
  Matrix result(std::ssize(positions), x.cols(), x.type(), rate);
  with_type(x.type(), [&]<class T>() {
    const auto picked = [positions, row = strided(x.row<T>(), x.cols())](Index r) {
      return row(positions[r]);
    };
    copy_rows(result.rows(), x.cols(), picked, strided(result.writable_row<T>(), x.cols()));
  });
  return result;
}

Matrix join_columns(const Matrices& parts) {
  const auto [type, rate] = shared_by(parts);
  Index cols = 0;
  for (const Matrix& part : parts) {
    require(part.rows() == parts[0].rows(), Fault::shape, "cannot put ", parts[0].rows(),
            " rows beside ", part.rows(), " rows");
    cols += part.cols();
  }
  Matrix result(parts[0].rows(), cols, type, rate);
  with_type(result.type(), [&]<class T>() {
    Matrices same;
    for (const Matrix& part : parts) {
      same.push_back(part.as(result.type()));
    }
    // A block of the result stays in the cache while the parts are written to it.
    parallel_blocks(result.rows(), std::max<Index>(16, lines_per_task(cols) / 8),
                    [&](Index first, Index count) {
                      T* to = result.writable_row<T>(first);
                      for (const Matrix& part : same) {
                        copy_rows(count, part.cols(), strided(part.row<T>(first), part.cols()),
                                  strided(to, result.cols()));
                        to += part.cols();
                      }
                    });
  });
  return result;
}

Matrix join_rows(const Matrices& parts) {
  const auto [type, rate] = shared_by(parts);
  Index rows = 0;
  for (const Matrix& part : parts) {
    require(part.cols() == parts[0].cols(), Fault::shape, "cannot put ", parts[0].cols(),
            " columns above ", part.cols(), " columns");
    rows += part.rows();
  }
  Matrix result(rows, parts[0].cols(), type, rate);
  with_type(result.type(), [&]<class T>() {
    T* to = result.writable_row<T>();
    for (const Matrix& part : parts) {
      to = std::copy_n(part.as(result.type()).template row<T>(), part.size(), to);
    }
  });
  return result;
}

}  // namespace mess::mx
