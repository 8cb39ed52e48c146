#include "io/audio/shorten.h"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <numeric>
#include <vector>

#include "base/cancel.h"
#include "io/audio/rice.h"
#include "io/files/cache.h"
#include "kernels/signal/samples.h"

namespace mess::io {
namespace {

/// Samples are unsigned while they are predicted, so that damage wraps round and is caught later.
using Wrapping = std::uint32_t;
std::int32_t as_signed(Wrapping value) { return static_cast<std::int32_t>(value); }

enum class Order { diff0, diff1, diff2, diff3, quit, block_size, shift, lpc, zeros, verbatim };

/// A mu-law stream holds ranks. Under a shift s, only the levels that multiples of 2^(s + 3) are
/// coded as have a rank, counted from zero outwards.
struct UlawRanks {
  std::array<float, 128> levels{};
  std::int32_t most_above = 0;
  std::int32_t most_below = 0;
};

const UlawRanks& ulaw_ranks(int shift) {
  static const auto tables = [] {
    std::array<UlawRanks, 13> all;
    for (int s = 0; s < std::ssize(all); ++s) {
      UlawRanks& ranks = all[s];
      for (unsigned linear = 0, last = 0; linear <= 32768; linear += 8U << s) {
        const unsigned biased = std::min(linear + 132, 32767U);
        const unsigned segment = std::bit_width(biased) - 8;
        const unsigned step = 16 * segment + (biased >> (segment + 3) & 15U);
        if (step != last) {
          const auto code = static_cast<std::uint8_t>(~step);
          kernels::expand_ulaw(&code, 1, &ranks.levels[++ranks.most_below]);
          ranks.most_above += linear < 32768 ? 1 : 0;
          last = step;
        }
      }
    }
    return all;
  }();
  return tables[std::min(shift, 12)];
}

/// All that decoding carries from one round of blocks to the next.
struct ShortenState {
  Index frame = 0;
  Index bit = 0;
  Index block_size = 0;
  int shift = 0;
  std::vector<Wrapping> history;    ///< each channel's last samples
  std::vector<std::int32_t> means;  ///< of each channel's last blocks
};

/// A stream has no index, so the states passed on the way to one span are kept for the next.
struct ShortenMarks {
  static constexpr Index spacing = 16384;
  std::recursive_mutex mutex;
  std::vector<ShortenState> states;
};

std::shared_ptr<ShortenMarks> marks_of(const Path& path, Index bytes_when_full) {
  constexpr Index budget = Index{32} << 20;
  static std::mutex mutex;
  static auto& files = *new std::map<std::string, std::shared_ptr<ShortenMarks>>;
  static Index bytes = 0;
  const std::string stamp = stamp_of(path);
  if (stamp.empty()) {
    return std::make_shared<ShortenMarks>();
  }
  const std::lock_guard lock(mutex);
  if (!files.contains(stamp)) {
    if ((bytes += bytes_when_full) > budget) {
      files.clear();
      bytes = bytes_when_full;
    }
    files[stamp] = std::make_shared<ShortenMarks>();
  }
  return files[stamp];
}

class ShortenDecoder : public Decoder {
 public:
  ShortenDecoder(const AudioInput& input, const SampleLayout& layout)
      : input_(input), shape_(layout.shape), bits_(input) {
    const std::string magic = input.at(layout.offset, 5);
    require(magic.size() == 5 && magic.starts_with("ajkg") && magic[4] >= 1 && magic[4] <= 3,
            Fault::format, input.name(), " does not hold the shorten stream that its header names");
    rounds_ = magic[4] > 1;
    bits_.move_to(8 * (layout.offset + 5));
    const Index type = count(255);
    is_ulaw_ = type == 0 || type == 8;
    has_negative_zero_ = type == 8;
    const bool is_pcm16 = type == 3 || type == 5;
    require(layout.coding == Coding::ulaw ? is_ulaw_ : is_pcm16 && layout.coding == Coding::pcm,
            Fault::format, input.name(), " holds shorten samples of type ", type,
            ", which are not the 16-bit PCM or lossless mu-law of its header");
    expect(count(shape_.channels) == shape_.channels);
    set_block_size();
    reach_ = std::max<Index>(3, count(1024));
    mean_count_ = count(1024);
    skip_codes(count(1 << 20), 7);
    state_.history.resize(shape_.channels * reach_);
    state_.means.resize(shape_.channels * mean_count_);
    state_.bit = bits_.position();
    start_ = state_;
  }

  AudioShape shape() const override { return shape_; }

  void read(Index first, Index count, float* to) override {
    if (first < round_start_ || first > state_.frame) {
      move_to(first);
    }
    for (const Index end = first + count; first < end;) {
      if (first == state_.frame) {
        decode_round();
      }
      const Index frames = std::min(end, state_.frame) - first;
      to = std::copy_n(&round_[(first - round_start_) * shape_.channels], frames * shape_.channels,
                       to);
      first += frames;
    }
  }

 private:
  void move_to(Index frame) {
    if (!marks_) {
      const Index each = 160 + 4 * shape_.channels * (reach_ + mean_count_);
      marks_ = marks_of(input_.path(), each * (2 + shape_.frames / ShortenMarks::spacing));
    }
    // Held throughout, so that threads on one file wait for the marks and do not repeat the work.
    const std::lock_guard lock(marks_->mutex);
    const auto after = std::partition_point(marks_->states.begin(), marks_->states.end(),
                                            [&](const auto& mark) { return mark.frame <= frame; });
    state_ = after == marks_->states.begin() ? start_ : after[-1];
    round_start_ = state_.frame;
    bits_.move_to(state_.bit);
    for (Index round = 0; state_.frame < frame; ++round) {
      if (round % 16 == 0) {
        check_cancelled();
      }
      decode_round();
    }
  }

  void leave_mark() {
    const std::lock_guard lock(marks_->mutex);
    if (marks_->states.empty() || marks_->states.back().frame < state_.frame) {
      state_.bit = bits_.position();
      marks_->states.push_back(state_);
    }
  }

  /// A block of every channel.
  void decode_round() {
    for (Index channel = 0; channel < shape_.channels;) {
      const std::uint32_t code = bits_.natural(2);
      expect(code <= static_cast<std::uint32_t>(Order::verbatim));
      const auto order = static_cast<Order>(code);
      expect(order != Order::quit);
      if (order == Order::block_size) {
        expect(channel == 0);
        set_block_size();
      } else if (order == Order::shift) {
        state_.shift = small(2, 32);
      } else if (order == Order::verbatim) {
        skip_codes(small(5, 1 << 20), 8);
      } else {
        decode_block(order, channel++);
      }
    }
    round_start_ = state_.frame;
    state_.frame += state_.block_size;
    if (marks_ && round_start_ / ShortenMarks::spacing != state_.frame / ShortenMarks::spacing) {
      leave_mark();
    }
  }

  void decode_block(Order order, Index channel) {
    const Index size = state_.block_size;
    samples_.resize(reach_ + size);
    Wrapping* x = samples_.data() + reach_;
    Wrapping* history = state_.history.data() + channel * reach_;
    std::int32_t* means = state_.means.data() + channel * mean_count_;
    std::copy_n(history, reach_, x - reach_);
    if (order == Order::zeros) {
      std::fill_n(x, size, 0);
    } else {
      const int low = small(3, 30) + 1;
      if (order == Order::lpc) {
        weights_.resize(small(2, reach_));
        bits_.signed_run(6, std::ssize(weights_), weights_.data());
      }
      bits_.signed_run(low, size, x);
      add_prediction(order, offset_from(means), x, size);
    }
    std::copy_n(x + size - reach_, reach_, history);
    put_samples(x, size, channel);
    if (mean_count_ > 0) {
      const std::int32_t sum = as_signed(std::accumulate(x, x + size, Wrapping{0}));
      std::shift_left(means, means + mean_count_, 1);
      const Index mean = mean_of(sum, size);
      means[mean_count_ - 1] = static_cast<std::int32_t>(rounds_ ? mean << state_.shift : mean);
    }
  }

  Index mean_of(Index sum, Index count) const { return (sum + (rounds_ ? count / 2 : 0)) / count; }

  /// The running mean, which the predictors with no differences work around.
  Wrapping offset_from(const std::int32_t* means) const {
    const Index sum = std::accumulate(means, means + mean_count_, Index{0});
    const Index mean = mean_count_ > 0 ? mean_of(sum, mean_count_) : 0;
    return static_cast<Wrapping>(rounds_ ? mean >> state_.shift : mean);
  }

  /// Turns residuals into samples. Those before x are known.
  void add_prediction(Order order, Wrapping offset, Wrapping* x, Index size) const {
    // A polynomial predictor's residual is a difference of that order, which running sums undo.
    Wrapping value = x[-1];
    Wrapping slope = x[-1] - x[-2];
    Wrapping curve = slope - (x[-2] - x[-3]);
    const auto each = [&](const auto& sample_from) {
      for (Index n = 0; n < size; ++n) {
        x[n] = sample_from(x[n]);
      }
    };
    if (order == Order::diff0) {
      each([&](Wrapping residual) { return residual + offset; });
    } else if (order == Order::diff1) {
      each([&](Wrapping residual) { return value += residual; });
    } else if (order == Order::diff2) {
      each([&](Wrapping residual) { return value += slope += residual; });
    } else if (order == Order::diff3) {
      each([&](Wrapping residual) { return value += slope += curve += residual; });
    } else {
      // Weights are in 32nds, and apply to the samples less the offset.
      const Index taps = std::ssize(weights_);
      const Wrapping bias = (rounds_ ? 32 : 0) -
                            offset * std::accumulate(weights_.begin(), weights_.end(), Wrapping{0});
      for (Index n = 0; n < size; ++n) {
        Wrapping sum = bias;
        for (Index k = 0; k < taps; ++k) {
          sum += weights_[k] * x[n - 1 - k];
        }
        x[n] += offset + static_cast<Wrapping>(as_signed(sum) >> 5);
      }
    }
  }

  void put_samples(const Wrapping* x, Index size, Index channel) {
    const Index stride = shape_.channels;
    round_.resize(size * stride);
    float* to = round_.data() + channel;
    if (is_ulaw_) {
      const std::int32_t below = fill_levels();
      expect(all_within(x, size, -below, ulaw_ranks(state_.shift).most_above));
      for (Index n = 0; n < size; ++n) {
        to[n * stride] = levels_[x[n] + 128];
      }
      return;
    }
    const int shift = std::min(state_.shift, 16);
    expect(all_within(x, size, -(32768 >> shift), 32767 >> shift));
    const float step = static_cast<float>(1 << shift) / 32768;
    for (Index n = 0; n < size; ++n) {
      to[n * stride] = static_cast<float>(as_signed(x[n])) * step;
    }
  }

  /// The level of each rank from -128 up. Returns how many are below 0. Negative zero has the
  /// rank -1, or in the older type -128.
  std::int32_t fill_levels() {
    const UlawRanks& ranks = ulaw_ranks(state_.shift);
    const std::int32_t gap = has_negative_zero_ ? 1 : 0;
    if (filled_from_ != &ranks) {
      filled_from_ = &ranks;
      levels_.fill(0);
      for (std::int32_t rank = 1; rank <= ranks.most_below; ++rank) {
        levels_[128 + rank] = ranks.levels[rank];
        levels_[128 - gap - rank] = -ranks.levels[rank];
      }
    }
    return state_.shift == 0 ? 128 : ranks.most_below + gap;
  }

  static bool all_within(const Wrapping* x, Index size, std::int32_t least, std::int32_t most) {
    Wrapping outside = 0;
    for (Index n = 0; n < size; ++n) {
      outside |= static_cast<Wrapping>(as_signed(x[n]) < least) |
                 static_cast<Wrapping>(as_signed(x[n]) > most);
    }
    return outside == 0;
  }

  void set_block_size() {
    state_.block_size = count(std::min<Index>(65535, (1 << 20) / shape_.channels));
    expect(state_.block_size > 0);
  }

  void skip_codes(Index codes, int low) {
    for (; codes > 0; --codes) {
      small(low, 255);
    }
  }

  int small(int low, Index most) {
    const std::uint32_t value = bits_.natural(low);
    expect(value <= most);
    return static_cast<int>(value);
  }

  /// A number that comes after its own count of low bits.
  Index count(Index most) { return small(small(2, 32), most); }

  void expect(bool holds) const {
    if (!holds || !bits_.is_within()) [[unlikely]] {
      require_frames(input_, state_.frame, shape_.frames);
      fail(Fault::format, input_.name(), " is damaged: its shorten stream makes no sense");
    }
  }

  const AudioInput& input_;
  AudioShape shape_;
  RiceReader bits_;
  bool rounds_ = false;  ///< from version 2 on, means are rounded and kept without the shift
  bool is_ulaw_ = false;
  bool has_negative_zero_ = false;
  Index reach_ = 0;  ///< how far back a predictor may look
  Index mean_count_ = 0;
  ShortenState start_;
  ShortenState state_;
  std::shared_ptr<ShortenMarks> marks_;
  std::vector<Wrapping> samples_;
  std::vector<Wrapping> weights_;
  std::vector<float> round_;  ///< interleaved, from round_start_ up to the state's frame
  Index round_start_ = 0;
  std::array<float, 256> levels_{};
  const UlawRanks* filled_from_ = nullptr;
};

}  // namespace

std::unique_ptr<Decoder> open_shorten(const AudioInput& input, const SampleLayout& layout) {
  require_plausible(input, layout.shape);
  return std::make_unique<ShortenDecoder>(input, layout);
}

}  // namespace mess::io
