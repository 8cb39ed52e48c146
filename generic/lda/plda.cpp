#include "lda/plda.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/groups.h"
#include "mx/algebra/product.h"
#include "mx/arrays/shape.h"

namespace mess::lda {
namespace {

double trace_of(const Matrix& a) {
  double sum = 0;
  for (Index i = 0; i < a.rows(); ++i) {
    sum += a.at(i, i);
  }
  return sum;
}

/// The covariance from a scatter of `count` times `spread`, with that many degrees of freedom, and
/// from `confidence` more that have the same variance in all directions.
Matrix shrunk(const Matrix& spread, double count, double freedom, double confidence) {
  const double sphere = trace_of(spread) / static_cast<double>(spread.rows());
  return tabulate(spread.rows(), spread.cols(), [&](Index i, Index j) {
    return count * (spread.at(i, j) + (i == j ? sphere * confidence / freedom : 0)) /
           (freedom + confidence);
  });
}

Transform fit_plda(const Accumulator& data, const PldaOptions& options) {
  const Matrix spread = data.within();
  const Index dims = spread.rows();
  const double confidence = options.confidence.value_or(static_cast<double>(dims));
  require_within(confidence, 0, 1e15, "-confidence");
  require(data.classes() >= 2, Fault::value, "PLDA needs two classes or more");
  const auto classes = static_cast<double>(data.classes());
  double count = 0;
  double share = 0;
  for (const double members : data.class_counts()) {
    count += members;
    share += 1 / (members * classes);
  }
  require(count > classes && trace_of(spread) > 1e-12 * trace_of(data.total()), Fault::value,
          "PLDA needs a class with two different vectors");
  const Accumulator centres(Frames(data.class_means()), {});
  const Matrix within = shrunk(spread, count, count - classes, confidence);
  const Matrix apart = shrunk(centres.total(), classes, classes - 1, confidence);
  const Transform both = discriminants({centres.mean(), within, apart, data.classes()},
                                       {{options.dims.value_or(dims)}, {}});
  const Matrix between = tabulate(both.values().rows(), 1, [&](Index i, Index /*c*/) {
    return std::max(both.values().at(i, 0) - share, 0.0);
  });
  return {both.mean(), both.vectors(), between, both.rank()};
}

/// For each model, the positions of its rows.
std::vector<std::vector<Index>> enrolment_rows(const Frames& models, const TrialOptions& options) {
  std::vector<std::vector<Index>> rows;
  if (options.classes) {
    require(std::ssize(*options.classes) == models.count(), Fault::shape, "there are ",
            options.classes->size(), " classes for ", models.count(), " rows");
    for (const auto& [name, own] : positions_by_name(*options.classes)) {
      rows.push_back(own);
    }
    std::sort(rows.begin(), rows.end());  // into the order of first appearance
    return rows;
  }
  Index first = 0;
  for (const Matrix& model : models.utterances()) {
    require(model.rows() > 0, Fault::empty, "model ", rows.size(), " has no vectors");
    std::vector<Index>& own = rows.emplace_back(model.rows());
    std::iota(own.begin(), own.end(), std::exchange(first, first + model.rows()));
  }
  return rows;
}

}  // namespace

Plda::Plda(const Accumulator& data, const PldaOptions& options)
    : transform_(fit_plda(data, options)) {}

Plda::Plda(const Record& record) : transform_(record) {
  for (const double variance : record.numbers("values", transform_.vectors().cols(), 1).values()) {
    require(variance >= 0, Fault::format, "a variance is negative");
  }
}

Matrix Plda::projected(const Frames& rows) const {
  if (rows.count() == 0) {
    return {0, transform_.vectors().cols(), Type::f64};
  }
  return apply(transform_, mx::join_rows(rows.utterances()).as(Type::f64));
}

// In each dimension, a test t of a speaker whose n vectors sum to s is normal with the mean g s and
// the variance 1 + g, where g = b / (n b + 1). Anyone else's has the mean 0 and the variance 1 + b.
// The log of the ratio is linear in t, t^2 and 1, so all trials are one product.
Matrix Plda::score(const Frames& models, const Frames& tests, const TrialOptions& options) const {
  const std::vector<std::vector<Index>> members = enrolment_rows(models, options);
  const Matrix enrolled = projected(models);
  const Matrix tested = projected(tests);
  const Index dims = tested.cols();
  Matrix weights = Matrix::filled(std::ssize(members), 2 * dims + 1, 0);
  for (Index m = 0; m < weights.rows(); ++m) {
    auto* row = weights.writable_row<double>(m);
    for (Index d = 0; d < dims; ++d) {
      const double b = transform_.values().at(d, 0);
      const double g = b / (static_cast<double>(members[m].size()) * b + 1);
      double mean = 0;
      for (const Index r : members[m]) {
        mean += g * enrolled.at(r, d);
      }
      row[d] = mean / (1 + g);
      row[dims + d] = (1 / (1 + b) - 1 / (1 + g)) / 2;
      row[2 * dims] += (std::log((1 + b) / (1 + g)) - mean * row[d]) / 2;
    }
  }
  const Matrix powers = tabulate(tested.rows(), weights.cols(), [&](Index r, Index c) {
    return c < dims       ? tested.at(r, c)
           : c < 2 * dims ? tested.at(r, c - dims) * tested.at(r, c - dims)
                          : 1;
  });
  return mx::product(powers, mx::transpose(weights));
}

}  // namespace mess::lda
