// Scoring an utterance against speaker models (Eq. 4.4).
//
// In each frame, both models are summed over the components that score best in the background
// model, so the speaker models must be adapted from it.
#pragma once

#include <limits>
#include <vector>

#include "gmm/model.h"

namespace mess::gmm {

struct ScoreOptions {
  Index nbest = 5;  ///< components summed in each frame; more than the model has means all
};

using Scores = std::vector<double>;

/// The mean log-likelihood ratio of each model to the background model.
Scores score(const Model& background, const std::vector<Model>& models, const Matrix& x,
             const ScoreOptions& options);

/// The same for each of the tests, to the last bit, but quicker if they are short.
std::vector<Scores> score_each(const Model& background, const std::vector<Model>& models,
                               std::span<const Frames> tests, const ScoreOptions& options);

/// A test for `score_each`; fails unless it has frames that fit the model.
Frames test_frames(const Model& background, const Matrix& x);

/// The ratios before their mean is taken: a row for each frame, and a column for each model.
Matrix score_trace(const Model& background, const std::vector<Model>& models, const Matrix& x,
                   const ScoreOptions& options);

/// The numbers of each frame's best components, best first.
Matrix best_components(const Model& model, const Matrix& x, const ScoreOptions& options);

struct IdentifyOptions : ScoreOptions {
  double threshold = -std::numeric_limits<double>::infinity();
};

/// The place of the best model and its score. The place is -1 if that is below the threshold.
std::pair<Index, double> identify(const Model& background, const std::vector<Model>& models,
                                  const Matrix& x, const IdentifyOptions& options);

}  // namespace mess::gmm
