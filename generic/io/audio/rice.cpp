#include "io/audio/rice.h"

#include <endian.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace mess::io {

void RiceReader::move_to(Index position) {
  window_start_ = position / 8;
  bit_ = position % 8;
  const Index got = input_.read(window_start_, std::ssize(window_), window_.data());
  // Ones, so that a code that runs off the end stops there.
  std::fill(window_.begin() + got, window_.end(), '\xFF');
}

inline std::uint64_t RiceReader::peek() {
  if (bit_ > 8 * (std::ssize(window_) - 8)) [[unlikely]] {
    move_to(position());
  }
  std::uint64_t word = 0;
  std::memcpy(&word, &window_[bit_ >> 3], 8);
  return be64toh(word) << (bit_ & 7);
}

std::uint32_t RiceReader::natural(int low) {
  std::uint64_t high = 0;
  for (int zeros = sure_bits; zeros == sure_bits;) {
    zeros = std::min(std::countl_zero(peek()), sure_bits);
    high += zeros;
    bit_ += zeros;
  }
  const std::uint64_t one_and_low = peek() >> (63 - low);
  bit_ += 1 + low;
  return static_cast<std::uint32_t>(((high - 1) << low) + one_and_low);
}

void RiceReader::signed_run(int low, Index count, std::uint32_t* to) {
  const auto with_sign = [](std::uint32_t code) { return (code >> 1U) ^ (0 - (code & 1U)); };
  // Each load serves a fixed number of codes that nearly always fit, so no branch is a guess.
  const Index group = std::max(1, sure_bits / (low + 4));
  for (Index i = 0; i < count;) {
    std::uint64_t word = peek();
    int used = 0;
    for (const Index end = std::min(count, i + group); i < end; ++i) {
      const int zeros = std::countl_zero(word | 1U);
      const int length = zeros + 1 + low;
      if (used + length > sure_bits) [[unlikely]] {
        break;
      }
      const auto one_and_low = static_cast<std::uint32_t>(word >> (64 - length));
      to[i] = with_sign((static_cast<std::uint32_t>(zeros - 1) << low) + one_and_low);
      word <<= length;
      used += length;
    }
    bit_ += used;
    if (used == 0) [[unlikely]] {
      to[i++] = with_sign(natural(low));
    }
  }
}

}  // namespace mess::io
