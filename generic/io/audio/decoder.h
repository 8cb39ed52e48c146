// What turns the bytes of a recording into samples. A frame here is one sample of every channel.
#pragma once

#include <cstdint>
#include <memory>

#include "base/error.h"
#include "io/audio/input.h"

namespace mess::io {

struct AudioShape {
  Index rate;
  Index channels;
  Index frames;
};

enum class Coding { pcm, real, ulaw, alaw };

/// Interleaved samples of one width, from an offset on.
struct SampleLayout {
  AudioShape shape;
  Index offset;
  Coding coding;
  Index sample_bytes;
  bool big_endian;

  Index frame_bytes() const { return shape.channels * sample_bytes; }
};

class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  virtual AudioShape shape() const = 0;
  /// Interleaved samples in +-1, of frames within the shape. Fails if the input lacks them.
  virtual void read(Index first, Index count, float* to) = 0;
  /// Whether the samples were stored as floating-point numbers, and so may be NaN or huge.
  virtual bool is_unbounded() const { return false; }
  /// Whether reading the last frame is both quick and the only way to learn of a truncation.
  virtual bool shows_truncation_at_end() const { return false; }
};

/// By the input's header. The input must outlive a decoder.
std::unique_ptr<Decoder> open_decoder(const AudioInput& input);
std::unique_ptr<Decoder> open_samples(const AudioInput& input, const SampleLayout& layout);

/// The same two through libsndfile. If that cannot open the input, the first gives null and why.
std::unique_ptr<Decoder> open_sndfile(const AudioInput& input, std::string& refusal);
std::unique_ptr<Decoder> open_sndfile(const AudioInput& input, const SampleLayout& layout);

/// Fails if the rate, channels or length are beyond the limits.
void require_plausible(const AudioInput& input, const AudioShape& shape);

inline void require_frames(const AudioInput& input, Index present, Index promised) {
  require(present >= promised, Fault::format, input.name(), " is truncated or damaged: it holds ",
          present, " samples, and its header promises ", promised);
}

}  // namespace mess::io
