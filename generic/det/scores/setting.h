// Likelihood ratios against strangers who were recorded where the claimed speaker was.
//
// Whatever two recordings share raises their score, a room or a microphone as much as a voice. So
// the background's strangers say little about those in the speaker's own setting. Other voices from
// that setting show how such strangers score. Without them, a test must come close to the score
// that a recording's parts give one another, which no setting reaches without the voice.
//
// Everything here is made from scores, so it serves any system. The method and the origin of its
// constants are in doc/reference/decisions.md.
#pragma once

#include "data/matrix.h"

namespace mess::det {

/// How the background's strangers score.
struct Strangers {
  double mean = 0;
  double deviation = 1;
  double even = 0;  ///< the score that is as likely from one of them as from the true speaker
};

/// The scores among some voices, each of which has a model and a sample of speech, and one test.
struct Panel {
  /// A column for each model. A row for each sample, and a last one for the test.
  Matrix scores;
  /// For the same rows, the scores within that recording, cut into a large and a small part: of the
  /// large part's model on itself and on the small part, and of the small part's on the large.
  Matrix within;
  /// The last so many voices are those that the user gave as being from the setting.
  Index cohort = 0;
};

struct SettingRatios {
  double as_shown;  ///< against strangers like the other voices; infinite if they are too few
  double cautious;  ///< against the worst setting that those voices do not rule out
};

/// For each of these claims that the test is one of the panel's voices.
std::vector<SettingRatios> setting_ratios(const Panel& panel, const std::vector<Index>& claims,
                                          const Strangers& strangers);

}  // namespace mess::det
