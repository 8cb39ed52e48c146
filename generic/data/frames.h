// A list of utterances seen as one run of frames, which is how training pools its data.
#pragma once

#include <span>
#include <vector>

#include "data/matrix.h"
#include "kernels/models/frame_block.h"
#include "memory/buffer.h"

namespace mess {

class Frames {
 public:
  /// Fails unless the utterances have one width and one rate, and usable values.
  explicit Frames(Matrices utterances);
  explicit Frames(const Matrix& utterance) : Frames(Matrices{utterance}) {}

  Index count() const { return starts_.back(); }
  Index dims() const { return dims_; }
  const Matrices& utterances() const { return utterances_; }

  /// Fails if there is no frame.
  void require_some() const;
  /// Fails if the frames are not as wide as `owner`, such as "the model", expects.
  void require_dims(Index dims, std::string_view owner) const;

  /// Writes `count` frames from `first` on, less `centre`, to rows that lie `stride` apart.
  template <class T>
  void copy_centred(Index first, Index count, std::span<const double> centre, T* out,
                    Index stride) const;

  /// Calls visit(block, first frame of the block) over that range. Centring the frames keeps
  /// single precision accurate on data with a large mean.
  template <class Visit>
  void for_each_block(Index first, Index count, std::span<const double> centre,
                      const Visit& visit) const {
    const Index stride = kernels::padded_width(dims_);
    auto rows = Buffer<float>::zeros(std::min(count, kernels::block_frames), stride);
    for (Index at = first; at < first + count; at += kernels::block_frames) {
      const Index size = std::min(kernels::block_frames, first + count - at);
      copy_centred(at, size, centre, rows.data(), stride);
      visit(kernels::FrameBlock{rows.data(), size, dims_, stride}, at);
    }
  }

 private:
  Matrices utterances_;
  std::vector<Index> starts_{0};
  Index dims_ = 0;
};

/// Frames that one task takes from a pooled list. Fixed, so that sums do not depend on threads.
constexpr Index frames_per_task = 2048;

/// The weighted mean of the rows of `points`, rounded so that floats subtract it exactly.
std::vector<double> centre_of(const Matrix& points, std::span<const double> weights);

}  // namespace mess
