// The conventions of the thesis, Kaldi and HTK. A style gives the value of every option left unset.
#pragma once

#include <limits>
#include <optional>

#include "dsp/framing.h"

namespace mess::form {

enum class Style { thesis, kaldi, htk };
inline std::vector<std::string> names_of(Style /*style*/) { return {"thesis", "kaldi", "htk"}; }

enum class Taper { hamming, hann, povey, rectangular };
inline std::vector<std::string> names_of(Taper /*taper*/) {
  return {"hamming", "hann", "povey", "rectangular"};
}

enum class Warp { mel, bark, linear };
inline std::vector<std::string> names_of(Warp /*warp*/) { return {"mel", "bark", "linear"}; }

enum class BandShape { triangle, trapezoid };
inline std::vector<std::string> names_of(BandShape /*shape*/) { return {"triangle", "trapezoid"}; }

/// As an upper limit in Hz: half the sample rate, whatever that is.
constexpr double full_band = std::numeric_limits<double>::infinity();

/// The thesis's, unless changed.
struct Conventions {
  dsp::FrameOptions frames{};
  bool rounds_down = false;  ///< seconds to samples; otherwise to the nearest
  double scale = 1;          ///< the value of a full-scale sample
  bool demean = false;
  double preemphasis = 0.97;
  bool isolated = false;  ///< pre-emphasis does not see the sample before a frame
  Taper taper = Taper::hamming;
  double floor = 1e-20;

  bool power = true;
  Warp warp = Warp::mel;
  BandShape shape = BandShape::triangle;
  std::optional<Index> bands{};  ///< without a count, bands lie on the grid of `divisions`
  Index divisions = 24;
  double low = 200;
  double high = 3500;
  bool trims_bins = false;  ///< the bins nearest to `low` and `high` belong to no band

  double lifter = 0;
  bool energy = false;
  bool orthonormal = true;  ///< otherwise c0 of the DCT is larger by sqrt(2)
  bool c0_last = false;
  double compression = 0.33;
};

Conventions conventions_of(Style style);

struct StyledFrames {
  Style style = Style::thesis;
  std::optional<double> window;
  std::optional<double> shift;
};

dsp::Framing framing_of(const StyledFrames& options, double rate);

/// The -window and -shift that give the same frames without a style.
Facts framing_facts(double rate, const StyledFrames& options);

/// A column of the seconds from the start of the audio to the middle of each frame.
Matrix frame_times(const Matrix& audio, const StyledFrames& options);

}  // namespace mess::form
