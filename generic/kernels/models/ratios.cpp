#include "kernels/models/ratios.h"

#include <numeric>
#include <vector>

#include "kernels/models/nbest.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/models/ratios.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "kernels/models/densities-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// A component is one of a frame's best. The slot, frame x n + rank, is where its density goes.
struct Choice {
  std::int32_t frame;
  std::int32_t slot;
};

/// The choices of all frames, by component.
class Choices {
 public:
  Choices(const Gaussians& background, const FrameBlock& frames, Index n)
      : ends_(background.count + 1), choices_(frames.count, n) {
    Buffer<std::int32_t> best(divide_up(frames.count, block_frames) * n, block_frames);
    const auto for_each_choice = [&](const auto& visit) {
      for (Index t = 0; t < frames.count; ++t) {
        for (Index j = 0; j < n; ++j) {
          visit(best[(t / block_frames * n + j) * block_frames + t % block_frames],
                Choice{static_cast<std::int32_t>(t), static_cast<std::int32_t>(t * n + j)});
        }
      }
    };
    for (Index t = 0; t < frames.count; t += block_frames) {
      best_components(background,
                      {frames.rows + t * frames.stride, std::min(block_frames, frames.count - t),
                       frames.dims, frames.stride},
                      n, &best[t * n]);
    }
    for_each_choice([&](Index k, Choice /*choice*/) { ++ends_[k + 1]; });
    for (Index k = 0; k < background.count; ++k) {
      if (ends_[k + 1] > 0) {
        used_.push_back(k);
      }
    }
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    for_each_choice([&](Index k, Choice choice) { choices_[ends_[k]++] = choice; });
  }

  /// The components that some frame chose.
  const std::vector<Index>& used() const { return used_; }
  std::span<const Choice> of(Index k) const {
    return {choices_.data() + (k > 0 ? ends_[k - 1] : 0), choices_.data() + ends_[k]};
  }

 private:
  std::vector<Index> ends_;
  std::vector<Index> used_;
  Buffer<Choice> choices_;
};

float full_density(const Gaussians& mixture, Index k, const FrameBlock& frames, Index t,
                   const float* shift) {
  const float* scales = mixture.rows + k * (frames.dims + 1) * frames.stride;
  Vector sum = hn::Zero(floats);
  for (Index d = 0; d < frames.dims; d += lanes) {
    Vector z = hn::Load(floats, scales + frames.dims * frames.stride + d);
    for (Index i = 0; i < std::min(d + lanes, frames.dims); ++i) {
      z = hn::MulAdd(hn::Set(floats, frames.rows[t * frames.stride + i] + shift[i]),
                     hn::Load(floats, scales + i * frames.stride + d), z);
    }
    sum = hn::MulAdd(z, z, sum);
  }
  return mixture.constants[k] - sum_lanes(floats, sum);
}

/// `Width` vectors of mixtures, from `first` on. Spare lanes repeat the last mixture.
template <Index Width>
class Panel {
 public:
  static constexpr Index size = Width * lanes;

  Panel(const Lineup& lineup, Index first, const FrameBlock& frames)
      : lineup_(lineup),
        first_(first),
        count_(std::min(size, std::ssize(lineup.mixtures) - first)),
        frames_(frames),
        shifts_(frames.stride, size),
        scales_(frames.stride, size),
        offsets_(frames.stride, size) {
    transpose([&](Index m) { return lineup.shifts + m * frames.stride; },
              [&](Index at, Vector shift) HWY_ATTR { hn::Store(shift, floats, &shifts_[at]); });
  }

  Index count() const { return count_; }

  /// Writes a row of `size` densities in each choice's slot.
  void densities(const Choices& choices, float* out) {
    const std::vector<Index>& used = choices.used();
    for (std::size_t i = 0; i < used.size(); ++i) {
      load_component(used[i]);
      prefetch_component(used[std::min(i + 1, used.size() - 1)]);
      const std::span<const Choice> own = choices.of(used[i]);
      for (std::size_t done = 0; done < own.size(); done += frames_at_once) {
        diagonal(own.subspan(done), out);
      }
    }
    for (Index lane = 0; lane < count_; ++lane) {
      const Gaussians& mixture = lineup_.mixtures[first_ + lane];
      for (std::size_t i = 0; mixture.full && i < used.size(); ++i) {
        for (const Choice& choice : choices.of(used[i])) {
          out[choice.slot * size + lane] =
              full_density(mixture, used[i], frames_, choice.frame,
                           lineup_.shifts + (first_ + lane) * frames_.stride);
        }
      }
    }
  }

 private:
  static constexpr std::size_t frames_at_once = 4;

  Index number(Index lane) const { return first_ + std::min(lane, count_ - 1); }
  const float* rows_of(Index m, Index k) const {
    return lineup_.mixtures[m].rows + 2 * k * frames_.stride;
  }

  /// Calls put(d x size + lane, a vector from that lane on) for each element d of row(mixture).
  template <class Row, class Put>
  HWY_INLINE void transpose(const Row& row, const Put& put) const {
    for (Index left = 0; left < size; left += lanes) {
      LaneRows rows;
      for (Index lane = 0; lane < lanes; ++lane) {
        rows[lane] = row(number(left + lane));
      }
      for_each_column(rows, round_up(frames_.dims, 4),
                      [&](Index d, Vector column) HWY_ATTR { put(d * size + left, column); });
    }
  }

  void load_component(Index k) {
    float* HWY_RESTRICT scales = scales_.data();
    float* HWY_RESTRICT offsets = offsets_.data();
    const float* HWY_RESTRICT shifts = shifts_.data();
    transpose([&](Index m) { return rows_of(m, k); },
              [&](Index at, Vector scale) HWY_ATTR { hn::Store(scale, floats, scales + at); });
    transpose([&](Index m) { return rows_of(m, k) + frames_.stride; },
              [&](Index at, Vector offset) HWY_ATTR {
                hn::Store(hn::MulAdd(hn::Load(floats, scales + at), hn::Load(floats, shifts + at),
                                     offset),
                          floats, offsets + at);
              });
    for (Index lane = 0; lane < size; ++lane) {
      constants_[lane] = lineup_.mixtures[number(lane)].constants[k];
    }
  }

  void prefetch_component(Index k) const {
    constexpr Index floats_per_line = 16;
    for (Index m = first_; m < first_ + count_; ++m) {
      for (Index at = 0; at < 2 * frames_.stride; at += floats_per_line) {
        hwy::Prefetch(rows_of(m, k) + at);
      }
    }
  }

  /// The loaded component at the first few of the choices.
  HWY_INLINE void diagonal(std::span<const Choice> choices, float* HWY_RESTRICT out) const {
    std::array<const float*, frames_at_once> x;
    std::array<float*, frames_at_once> to;
    Vector sums[frames_at_once][Width];
    MESS_UNROLL
    for (std::size_t i = 0; i < frames_at_once; ++i) {
      const Choice choice = choices[std::min(i, choices.size() - 1)];
      x[i] = frames_.rows + choice.frame * frames_.stride;
      to[i] = out + choice.slot * size;
      MESS_UNROLL
      for (Index v = 0; v < Width; ++v) {
        sums[i][v] = hn::Zero(floats);
      }
    }
    for (Index d = 0; d < frames_.dims; ++d) {
      MESS_UNROLL
      for (std::size_t i = 0; i < frames_at_once; ++i) {
        MESS_UNROLL
        for (Index v = 0; v < Width; ++v) {
          const Index at = d * size + v * lanes;
          const Vector z = hn::MulAdd(hn::Set(floats, x[i][d]), hn::Load(floats, &scales_[at]),
                                      hn::Load(floats, &offsets_[at]));
          sums[i][v] = hn::MulAdd(z, z, sums[i][v]);
        }
      }
    }
    MESS_UNROLL
    for (std::size_t i = 0; i < frames_at_once; ++i) {
      MESS_UNROLL
      for (Index v = 0; v < Width; ++v) {
        hn::Store(hn::Sub(hn::LoadU(floats, &constants_[v * lanes]), sums[i][v]), floats,
                  to[i] + v * lanes);
      }
    }
  }

  Lineup lineup_;
  Index first_;
  Index count_;
  FrameBlock frames_;
  Buffer<float> shifts_;
  Buffer<float> scales_;
  Buffer<float> offsets_;
  std::array<float, size> constants_{};
};

void find_ratios(const Lineup& lineup, const FrameBlock& frames, Index n,
                 const std::function<void(const Ratios&)>& visit) {
  const Choices choices(lineup.mixtures[0], frames, n);
  Buffer<float> densities(frames.count * n, 2 * lanes);
  Buffer<float> sums(frames.count, 2 * lanes);
  Buffer<float> ratios(frames.count, 2 * lanes);
  Buffer<float> reference(frames.count);
  const auto run = [&](auto panel, Index first) HWY_ATTR {
    constexpr Index size = decltype(panel)::size;
    panel.densities(choices, densities.data());
    // Three short loops, since the waits of one long one would not overlap.
    for (Index at = 0; at < frames.count * size; at += lanes) {
      const Softmax softmax = exponentiate(&densities[at / size * n * size + at % size], n, size);
      hn::Store(softmax.top, floats, &ratios[at]);
      hn::Store(softmax.sum, floats, &sums[at]);
    }
    for (Index at = 0; at < frames.count * size; at += lanes) {
      hn::Store(log_sum({hn::Load(floats, &ratios[at]), hn::Load(floats, &sums[at])}), floats,
                &ratios[at]);
    }
    for (Index t = 0; first == 0 && t < frames.count; ++t) {
      reference[t] = ratios[t * size];
    }
    const auto in_panel = [&](Index at) HWY_ATTR {
      return hn::FirstN(floats, std::max<Index>(panel.count() - at % size, 0));
    };
    auto in_range = hn::FirstN(floats, lanes);
    for (Index at = 0; at < frames.count * size; at += lanes) {
      const Vector likelihood = hn::IfThenElseZero(in_panel(at), hn::Load(floats, &ratios[at]));
      in_range = hn::And(in_range, hn::Gt(likelihood, hn::Set(floats, log_zero / 2)));
      hn::Store(hn::Sub(likelihood, hn::Set(floats, reference[at / size])), floats, &ratios[at]);
    }
    visit({first, panel.count(), ratios.data(), size, hn::AllTrue(floats, in_range)});
  };
  const Index count = std::ssize(lineup.mixtures);
  for (Index first = 0; first < count; first += 2 * lanes) {
    if (count - first > lanes) {
      run(Panel<2>(lineup, first, frames), first);
    } else {
      run(Panel<1>(lineup, first, frames), first);
    }
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(find_ratios);

void likelihood_ratios(const Lineup& lineup, const FrameBlock& frames, Index n,
                       const std::function<void(const Ratios&)>& visit) {
  HWY_DYNAMIC_DISPATCH(find_ratios)(lineup, frames, n, visit);
}

}  // namespace mess::kernels
#endif
