// Modulation spectra by Welch's method (3.3.1), and their nested analysis of variance (3.3.3).
//
// A spectrum is doubles: row k is the modulation frequency k / window, and the columns are those of
// the trajectories. It is scaled so that white noise gives its variance in every row.
#pragma once

#include <map>

#include "data/matrix.h"

namespace mess::form {

struct WelchOptions {
  double window = 1;   ///< seconds in each Hamming window
  double overlap = 0;  ///< the fraction of it that the next one shares
};

/// What a trajectory loses first: its own long-term mean, the mean over all of them at each time,
/// or nothing (3.6.2).
enum class Average { own, ensemble, none };
inline std::vector<std::string> names_of(Average /*average*/) {
  return {"own", "ensemble", "none"};
}

struct ModulationOptions : WelchOptions {
  Average mean = Average::own;
};

Matrix modulation_spectrum(const Matrices& trajectories, const ModulationOptions& options);

struct AnovaOptions : WelchOptions {
  std::vector<std::string> texts;  ///< what is said in each group
};

/// Each group is one utterance, aligned, through several handsets. Gives "total" and "handset", the
/// sums of Eq. 3.5 over their degrees of freedom, "speech" (Eq. 3.4) and "ratio" (Eq. 3.6). With
/// texts, "speaker" and "text" are the unbiased estimates of those factors' variances in Eq. 3.1.
std::map<std::string, Matrix> modulation_anova(const std::vector<Matrices>& groups,
                                               const AnovaOptions& options);

}  // namespace mess::form
