#include "io/audio/clip.h"

#include <algorithm>
#include <cmath>

#include "base/cancel.h"
#include "dsp/resample.h"
#include "mx/arrays/shape.h"

namespace mess::io {
namespace {

double lowest_rate(const Clip& clip) { return std::ranges::min(clip, {}, &Matrix::rate).rate(); }

class ClipDecoder : public Decoder {
 public:
  explicit ClipDecoder(const Clip& clip) : shape_{std::llround(lowest_rate(clip)), 0, 0} {
    for (const Matrix& channel : clip) {
      channels_.push_back(dsp::resample(channel, static_cast<double>(shape_.rate)));
      shape_.frames = std::max(shape_.frames, channels_.back().rows());
    }
    shape_.channels = std::ssize(channels_);
  }

  AudioShape shape() const override { return shape_; }
  bool is_unbounded() const override { return true; }

  void read(Index first, Index count, float* to) override {
    for (Index n = first; n < first + count; ++n) {
      for (const Matrix& channel : channels_) {
        *to++ = n < channel.rows() ? *channel.row<float>(n) : 0;
      }
    }
  }

 private:
  AudioShape shape_;
  Clip channels_;
};

}  // namespace

Clip decode_whole(Decoder& decoder) {
  const AudioShape shape = decoder.shape();
  const Index piece = divide_up(Index{65536}, shape.channels);
  std::vector<Clip> pieces;
  for (Index first = 0; first == 0 || first < shape.frames; first += piece) {
    check_cancelled();
    Matrix frames(std::min(piece, shape.frames - first), shape.channels, Type::f32,
                  static_cast<double>(shape.rate));
    decoder.read(first, frames.rows(), frames.writable_row<float>());
    Clip& clip = pieces.emplace_back();
    for (Index c = 0; c < shape.channels; ++c) {
      clip.push_back(mx::columns(frames, c, 1));
    }
  }
  return in_sequence(pieces);
}

Clip in_sequence(const std::vector<Clip>& clips) {
  const double rate = lowest_rate(std::ranges::min(clips, {}, lowest_rate));
  Clip whole;
  for (std::size_t c = 0; c < std::ranges::max(clips, {}, &Clip::size).size(); ++c) {
    // Pieces of one rate are resampled together, or their seams would click.
    Matrices runs;
    Matrices run;
    for (std::size_t i = 0; i < clips.size(); ++i) {
      run.push_back(clips[i][c % clips[i].size()]);
      if (i + 1 == clips.size() || clips[i + 1][c % clips[i + 1].size()].rate() != run[0].rate()) {
        runs.push_back(dsp::resample(mx::join_rows(std::exchange(run, {})), rate));
      }
    }
    whole.push_back(runs.size() == 1 ? runs[0] : mx::join_rows(runs));
  }
  return whole;
}

std::unique_ptr<Decoder> open_clip(const AudioInput& input, const Clip& clip) {
  auto decoder = std::make_unique<ClipDecoder>(clip);
  require_plausible(input, decoder->shape());
  return decoder;
}

}  // namespace mess::io
