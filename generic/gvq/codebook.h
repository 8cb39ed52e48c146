// A vector quantiser's centroids, and the frames that fall to each.
#pragma once

#include <optional>
#include <vector>

#include "data/frames.h"
#include "data/moments.h"

namespace mess::gvq {

class Codebook {
 public:
  static constexpr Kind kind{"gvq", "codebook"};

  /// A row for each centroid, and the variance of the training data in each dimension.
  Codebook(const Matrix& centroids, std::vector<double> variances);
  /// With no training data, the centroids' own variances stand in.
  explicit Codebook(const Matrix& centroids);
  explicit Codebook(const Record& record);

  Index size() const { return centroids_.rows(); }
  Index dims() const { return centroids_.cols(); }
  const Matrix& centroids() const { return centroids_; }
  const std::vector<double>& variances() const { return variances_; }

  /// The sums of the frames nearest to each centroid.
  Moments partition(const Frames& data) const;

  /// A float column with the number of each frame's nearest centroid, and the reverse.
  Matrix encode(const Matrix& x) const;
  Matrix decode(const Matrix& numbers) const;
  /// The mean squared distance to the nearest centroid, Eq. B.17.
  double distortion(const Frames& data) const;

  const Matrix& origins() const { return points_.origins; }
  Record record() const;
  Index bytes() const {
    return centroids_.bytes() + points_.origins.bytes() + points_.rows.bytes();
  }
  Facts facts() const { return {{"size", size()}, {"dims", dims()}}; }

 private:
  /// Calls visit(block, its first frame, its nearest centroids) over a range of frames.
  template <class Visit>
  void assign(const Frames& data, Index first, Index count, const Visit& visit) const;

  Matrix centroids_;
  std::vector<double> variances_;
  CentredPoints points_;
  std::vector<float> half_norms_;
};

struct ScoreOptions {
  std::optional<Codebook> background;
};

/// Minus each model's distortion; plus the background's, if there is one. Higher is closer.
std::vector<double> score(const std::vector<Codebook>& models, const Matrix& x,
                          const ScoreOptions& options);

}  // namespace mess::gvq
