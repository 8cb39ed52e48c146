#include "gmm/model.h"

#include <Eigen/Cholesky>
#include <cmath>
#include <numbers>
#include <numeric>

namespace mess::gmm {
namespace {

constexpr double least_variance = 1e-50;

std::vector<double> checked_weights(const Matrix& weights, Index size) {
  require_vector(weights, "the weights");
  require(weights.size() == size, Fault::shape, "there are ", weights.size(), " weights for ", size,
          " means");
  require_finite(weights, "the weights");
  std::vector<double> values = weights.values();
  for (const double weight : values) {
    require(weight >= 0, Fault::value, "a weight is negative: ", weight);
  }
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  require(std::abs(sum - 1) <= 1e-2, Fault::value, "the weights sum to ", sum, ", not 1");
  if (std::abs(sum - 1) > 1e-12) {  // weights that are already right keep their bits
    for (double& weight : values) {
      weight /= sum;
    }
  }
  return values;
}

using Square =
    Eigen::Map<const Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;

}  // namespace

double Likelihood::mean() const {
  require(frames > 0, Fault::empty, "the data is empty: it has no frames");
  return sum / frames;
}

Likelihood& Likelihood::operator+=(const Likelihood& other) {
  sum += other.sum;
  frames += other.frames;
  return *this;
}

Model::Model(const Matrix& weights, const Matrix& means, const Matrix& spreads,
             Covariance covariance) {
  const Index size = means.rows();
  const Index dims = means.cols();
  require(means.size() > 0, Fault::empty, "the means are empty");
  const bool full = covariance == Covariance::full && dims > 1;
  const Index spread_rows = full ? dims : 1;
  require(spreads.rows() == size * spread_rows && spreads.cols() == dims, Fault::shape,
          "the means are ", means.shape(), ", so the ", full ? "covariances" : "variances",
          " must be ", size * spread_rows, " x ", dims, ", not ", spreads.shape());
  require_finite(means, "the means", largest_squarable);
  require_finite(spreads, "the variances");
  const std::vector<double> shares = checked_weights(weights, size);

  const Index stored = round_up(size, kernels::component_group);
  const auto made = std::make_shared<Parameters>(Parameters{
      full ? Covariance::full : Covariance::diagonal, Matrix::column(shares),
      means.as(Type::f64).with_rate(0), spreads.as(Type::f64).with_rate(0),
      CentredPoints(means, shares),
      Matrix::filled(stored * (spread_rows + 1), kernels::padded_width(dims), 0, Type::f32),
      std::vector<float>(stored, kernels::log_zero)});
  shared_ = made;
  for (Index k = 0; k < size; ++k) {
    float* rows = made->rows.writable_row<float>(k * (spread_rows + 1));
    const double constant = std::log(shares[k]) -
                            (full ? pack_full(k, rows) : pack_diagonal(k, rows)) -
                            0.5 * static_cast<double>(dims) * std::log(2 * std::numbers::pi);
    made->constants[k] = static_cast<float>(std::max<double>(constant, kernels::log_zero));
  }
  const double* elements = made->means.row<double>();
  for (std::uint32_t i = 0; i < means.size(); ++i) {
    constexpr std::uint32_t golden = 0x9E3779B9;
    made->signature +=
        elements[i] * static_cast<std::int32_t>((i + 1) * (i + 1) * golden) * 0x1p-31;
    made->norm += elements[i] * elements[i];
  }
  made->norm = std::sqrt(made->norm);
}

Model::Model(const Record& record)
    : Model(record.numbers("weights"), record.numbers("means"), record.numbers("spreads"),
            record.numbers("spreads").rows() > record.numbers("means").rows()
                ? Covariance::full
                : Covariance::diagonal) {
  if (record.fields().contains("origin")) {
    origin_ = record.number("origin");
  }
}

Model Model::adapted_from(const Model& background) const {
  Model adapted = *this;
  adapted.origin_ = background.root();
  return adapted;
}

void Model::require_kin(const Model& background) const {
  require(!origin_ || std::abs(*origin_ - background.root()) <= 1e-6 * background.shared_->norm,
          Fault::value, "a speaker model was adapted from another background model than this one, ",
          "so their components do not correspond");
}

double Model::pack_diagonal(Index k, float* rows) const {
  float* offsets = rows + kernels::padded_width(dims());
  double half_log = 0;
  for (Index d = 0; d < dims(); ++d) {
    const double variance = spread(k, d, d);
    require(variance > least_variance, Fault::value,
            "the variances must be positive, but component ", k, " has ", variance,
            " in dimension ", d);
    rows[d] = static_cast<float>(std::sqrt(0.5 / variance));
    offsets[d] = static_cast<float>((points().centre[d] - means().at(k, d)) * rows[d]);
    half_log += 0.5 * std::log(variance);
  }
  return half_log;
}

double Model::pack_full(Index k, float* rows) const {
  const Index stride = kernels::padded_width(dims());
  const Matrix lower = factor(k);
  const Eigen::MatrixXd inverse = Square(lower.row<double>(), dims(), dims())
                                      .triangularView<Eigen::Lower>()
                                      .solve(Eigen::MatrixXd::Identity(dims(), dims()));
  double half_log = 0;
  for (Index d = 0; d < dims(); ++d) {
    double offset = 0;
    for (Index i = 0; i <= d; ++i) {
      rows[i * stride + d] = static_cast<float>(inverse(d, i) / std::numbers::sqrt2);
      offset += (points().centre[i] - means().at(k, i)) * rows[i * stride + d];
    }
    rows[dims() * stride + d] = static_cast<float>(offset);
    half_log += std::log(lower.at(d, d));
  }
  return half_log;
}

double Model::spread(Index k, Index i, Index j) const {
  if (covariance() == Covariance::full) {
    return shared_->spreads.at(k * dims() + i, j);
  }
  return i == j ? shared_->spreads.at(k, i) : 0;
}

Matrix Model::spreads(Covariance form) const {
  return tabulate_spreads(size(), dims(), form,
                          [&](Index k, Index i, Index j) { return spread(k, i, j); });
}

Matrix Model::factor(Index k) const {
  const Matrix given = tabulate(dims(), dims(), [&](Index i, Index j) { return spread(k, i, j); });
  const Square a(given.row<double>(), dims(), dims());
  require((a - a.transpose()).maxCoeff() <= 1e-4 * a.cwiseAbs().maxCoeff(), Fault::value,
          "bad covariance in component ", k, ": the matrix must be symmetric");
  const Eigen::LLT<Eigen::MatrixXd> factors(a);
  const Eigen::MatrixXd lower = factors.matrixL();
  // The kernels take the inverse in floats.
  require(factors.info() == Eigen::Success && lower.allFinite() &&
              lower.diagonal().cwiseAbs2().minCoeff() > least_variance,
          Fault::value, "bad covariance in component ", k, ": the matrix is not positive definite");
  return tabulate(dims(), dims(), [&](Index i, Index j) { return lower(i, j); });
}

kernels::Gaussians Model::gaussians() const {
  return {size(), covariance() == Covariance::full, shared_->rows.row<float>(),
          shared_->constants.data()};
}

Index Model::bytes() const {
  return weights().bytes() + means().bytes() + shared_->spreads.bytes() + points().origins.bytes() +
         points().rows.bytes() + shared_->rows.bytes();
}

Facts Model::facts() const {
  return {{"mix", size()},
          {"dims", dims()},
          {"covariance", names_of(covariance())[static_cast<std::size_t>(covariance())]}};
}

Record Model::record() const {
  Record record({{"weights", weights()}, {"means", means()}, {"spreads", shared_->spreads}});
  return origin_ ? record.set("origin", *origin_) : record;
}

void require_in_range(bool in_range) {
  require(in_range, Fault::value,
          "a frame is too far from the model for its likelihood to be computed");
}

Likelihood checked_sum(const float* log_likelihoods, Index count) {
  const double sum = std::accumulate(log_likelihoods, log_likelihoods + count, 0.0);
  require_in_range(sum > kernels::log_zero / 2);
  return {sum, static_cast<double>(count)};
}

}  // namespace mess::gmm
