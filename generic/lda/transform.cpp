#include "lda/transform.h"

#include "data/frames.h"
#include "kernels/arrays/product.h"
#include "threads/parallel.h"

namespace mess::lda {

Transform::Transform(const Matrix& mean, const Matrix& vectors, const Matrix& values, Index rank)
    : mean_(mean.as(Type::f64).reshaped(1, mean.size())),
      vectors_(vectors.as(Type::f64).with_rate(0)),
      values_(values),
      rank_(rank) {
  require_vector(mean, "the mean");
  require(vectors.rows() == mean.size() && vectors.cols() > 0, Fault::shape, "the mean has ",
          mean.size(), " elements, so the vectors need as many rows, but they are ",
          vectors.shape());
  require_finite(mean, "the mean", largest_squarable);
  require_finite(vectors, "the vectors");
}

Transform::Transform(const Record& record)
    : Transform(record.numbers("mean"), record.numbers("vectors"), record.numbers("values"),
                record.count("rank")) {}

Record Transform::record() const {
  return Record({{"mean", mean_}, {"vectors", vectors_}, {"values", values_}})
      .set("rank", static_cast<double>(rank_));
}

Matrix apply(const Transform& transform, const Matrix& x) {
  const Frames data(x);
  const Index inputs = transform.vectors().rows();
  data.require_dims(inputs, "the transform");
  const std::vector<double> mean = transform.mean().values();
  const Matrix vectors = transform.vectors().as(x.type());
  Matrix result(x.rows(), vectors.cols(), x.type(), x.rate());
  with_type(x.type(), [&]<class T>() {
    parallel_blocks(x.rows(), 384, [&](Index first, Index count) {
      Buffer<T> centred(count, inputs);
      data.copy_centred(first, count, mean, centred.data(), inputs);
      kernels::multiply(kernels::Product<T>{count, inputs, vectors.cols(), centred.data(), inputs,
                                            1, vectors.row<T>(), result.writable_row<T>(first)});
    });
  });
  return result;
}

}  // namespace mess::lda
