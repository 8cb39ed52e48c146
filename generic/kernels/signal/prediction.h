// Linear prediction: from a frame's autocorrelation r to its all-pole model E / |A(z)|^2, where
// A(z) = 1 + a1 z^-1 + ... + ap z^-p. In double, because the equations are ill-conditioned.
#pragma once

#include <string>
#include <vector>

#include "base/index.h"

namespace mess::kernels {

/// The ways to write one model.
enum class Coefficients {
  predictor,   ///< a1 ... ap
  reflection,  ///< k1 ... kp, where ki is the last coefficient of the predictor of order i
  lsp,         ///< line spectral frequencies, in radians and rising
  cepstrum     ///< c1, c2, ... of the model's log spectrum, as many as wanted
};
inline std::vector<std::string> names_of(Coefficients /*form*/) {
  return {"predictor", "reflection", "lsp", "cepstrum"};
}

struct PredictionPlan {
  Index order;
  Coefficients form;
  Index columns;  ///< ln E and the coefficients: order + 1, except for a cepstrum
};

/// Reads a row r0 ... rp for each of `count` frames, with r0 > 0, and writes a row for each.
void fit_all_pole(const PredictionPlan& plan, const double* correlations, Index count, float* out);

}  // namespace mess::kernels
