#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>

#include "base/cancel.h"
#include "dsp/framing.h"
#include "io/audio/audio.h"
#include "io/audio/memory_file.h"
#include "kernels/arrays/bounds.h"

namespace mess::io {
namespace {

int format_of(const Path& path, Encoding encoding) {
  static const std::map<std::string, int> containers{{".wav", SF_FORMAT_WAV},
                                                     {".flac", SF_FORMAT_FLAC},
                                                     {".aiff", SF_FORMAT_AIFF},
                                                     {".au", SF_FORMAT_AU},
                                                     {".sph", SF_FORMAT_NIST}};
  constexpr std::array encodings{SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_FLOAT,
                                 SF_FORMAT_ULAW, SF_FORMAT_ALAW};
  const auto found = containers.find(extension_of(path));
  require(found != containers.end(), Fault::format, "cannot tell the format of ",
          quote(path.native()), ": the extension must be .wav, .flac, .aiff, .au or .sph");
  return found->second | encodings.at(static_cast<std::size_t>(encoding));
}

void require_unclipped(const Matrix& samples) {
  if (const Index n = kernels::first_beyond(samples.row<float>(), samples.rows(), 1.0F);
      n < samples.rows()) {
    fail(Fault::value, "sample ", n, " is ", samples.at(n, 0),
         ", beyond +-1: scale the audio, or give -encoding float or -clip 1");
  }
}

/// Rounded to the encoding's steps and left-aligned, which undoes exactly what reading does.
/// Returns how many were written.
Index write_quantised(SNDFILE* sound, const Matrix& samples, Encoding encoding) {
  const double steps = encoding == Encoding::pcm24 ? 1 << 23 : 1 << 15;
  const double least =
      encoding == Encoding::pcm16 || encoding == Encoding::pcm24 ? -steps : 1 - steps;
  std::array<int, 4096> values;
  Index written = 0;
  for (Index first = 0; first < samples.rows(); first += std::ssize(values)) {
    check_cancelled();
    const Index count = std::min(std::ssize(values), samples.rows() - first);
    std::transform(
        samples.row<float>(first), samples.row<float>(first + count), values.begin(),
        [=](double x) {
          constexpr double rounder = 0x1.8p52;  // unlike a call to round, this vectorises
          const double step = std::min(std::max(x * steps, least), steps - 1) + rounder - rounder;
          return static_cast<int>(step * (0x1p31 / steps));
        });
    written += sf_writef_int(sound, values.data(), count);
  }
  return written;
}

}  // namespace

void write_audio(const Matrix& audio, const Path& path, const WriteOptions& options) {
  const Matrix samples = dsp::checked_audio(audio);
  require(samples.rate() == std::round(samples.rate()), Fault::rate,
          "an audio file's rate must be a whole number, not ", samples.rate());
  require(samples.rows() < 1'000'000'000, Fault::limit, "the audio is too long for one file");
  const bool as_float = options.encoding == Encoding::float32;
  if (!as_float && !options.clip) {
    require_unclipped(samples);
  }

  SF_INFO info{0, static_cast<int>(samples.rate()), 1, format_of(path, options.encoding), 0, 0};
  MemoryFile draft;  // so that the real file can be replaced in one step
  draft.bytes.reserve(samples.bytes() + 65536);
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound(draft.open(SFM_WRITE, info), sf_close);
  require(sound != nullptr, Fault::format, "cannot write ", quote(path.native()),
          ": its format does not take this encoding or rate");
  const Index written = as_float
                            ? sf_writef_float(sound.get(), samples.row<float>(), samples.rows())
                            : write_quantised(sound.get(), samples, options.encoding);
  require(sf_close(sound.release()) == 0 && written == samples.rows(), Fault::format,
          "cannot encode ", quote(path.native()));
  // libsndfile writes no FLAC header without a sample, and counts an AIFF's pad byte as a sample.
  const bool is_odd_aiff =
      extension_of(path) == ".aiff" && samples.rows() % 2 == 1 &&
      (options.encoding == Encoding::ulaw || options.encoding == Encoding::alaw);
  require(!draft.bytes.empty() && !is_odd_aiff, Fault::format, "cannot write ",
          quote(path.native()), ": its format and encoding do not take ", samples.rows(),
          " samples, but .wav does");
  write_file(path, {draft.bytes});
}

}  // namespace mess::io
