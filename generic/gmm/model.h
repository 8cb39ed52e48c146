// A mixture of Gaussians, Eq. 4.6-4.7.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "data/frames.h"
#include "data/moments.h"
#include "kernels/models/mixture.h"

namespace mess::gmm {

/// A sum of log-likelihoods, and the frames it is over.
struct Likelihood {
  double sum = 0;
  double frames = 0;

  /// Fails if there is no frame.
  double mean() const;
  Likelihood& operator+=(const Likelihood& other);
};

/// Copies are cheap, and share the parameters.
class Model {
 public:
  static constexpr Kind kind{"gmm", "mixture model"};

  /// A weight and a row of means for each component, and its spread: a row of variances, or the
  /// `dims` rows of a full covariance. The weights must sum to 1, but for rounding.
  Model(const Matrix& weights, const Matrix& means, const Matrix& spreads,
        Covariance covariance = Covariance::diagonal);
  explicit Model(const Record& record);

  Index size() const { return means().rows(); }
  Index dims() const { return means().cols(); }
  Covariance covariance() const { return shared_->covariance; }
  const Matrix& weights() const { return shared_->weights; }
  const Matrix& means() const { return shared_->means; }
  /// Element i, j of component k's covariance.
  double spread(Index k, Index i, Index j) const;
  /// In either form, whichever the model has.
  Matrix spreads(Covariance form) const;
  Matrix variances() const { return spreads(Covariance::diagonal); }
  /// The lower triangle L of component k's covariance L L'.
  Matrix factor(Index k) const;

  /// The model as the kernels take it; frames must be centred on `points().centre`.
  kernels::Gaussians gaussians() const;
  const CentredPoints& points() const { return shared_->points; }

  /// The same parameters, known to have been adapted from that model.
  Model adapted_from(const Model& background) const;
  /// Fails if it is known to descend from another background model than that one does.
  void require_kin(const Model& background) const;

  Index bytes() const;
  Facts facts() const;
  Record record() const;

  /// The running sum of Fig. D.2's lik: commands, once started. No result depends on it.
  std::optional<Likelihood> tally;

 private:
  struct Parameters {
    Covariance covariance;
    Matrix weights;
    Matrix means;
    Matrix spreads;
    CentredPoints points;
    Matrix rows;
    std::vector<float> constants;
    double signature = 0;  ///< a mixed sum of the means, which single precision nearly keeps
    double norm = 0;       ///< of the means
  };

  /// The signature of the first model in its line of adaptation.
  double root() const { return origin_.value_or(shared_->signature); }

  /// Each writes a component's rows for the kernels, and returns half its log determinant.
  double pack_diagonal(Index k, float* rows) const;
  double pack_full(Index k, float* rows) const;

  std::shared_ptr<const Parameters> shared_;
  std::optional<double> origin_;
};

/// The spreads of `size` components in that form, with the elements `element(k, i, j)`.
template <class Element>
Matrix tabulate_spreads(Index size, Index dims, Covariance form, const Element& element) {
  if (form == Covariance::diagonal) {
    return tabulate(size, dims, [&](Index k, Index d) { return element(k, d, d); });
  }
  return tabulate(size * dims, dims,
                  [&](Index r, Index j) { return element(r / dims, r % dims, j); });
}

/// Fails unless the kernels could compute every frame's likelihood.
void require_in_range(bool in_range);

/// The sum of a kernel's frame log-likelihoods; fails if a frame is beyond their range.
Likelihood checked_sum(const float* log_likelihoods, Index count);

}  // namespace mess::gmm
