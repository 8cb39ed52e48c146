// Reads Rice codes, most significant bit first: the high part in unary, as zeros and then a one,
// followed by `low` bits as they are.
#pragma once

#include <array>
#include <cstdint>

#include "io/audio/input.h"

namespace mess::io {

class RiceReader {
 public:
  explicit RiceReader(const AudioInput& input) : input_(input) {}

  /// In bits from the start of the input.
  Index position() const { return 8 * window_start_ + bit_; }
  void move_to(Index position);
  /// Whether the codes so far lay within the input. Beyond it, they are rubbish.
  bool is_within() const { return position() <= 8 * input_.size(); }

  /// `low` is at most 32, and at most 31 for signed codes.
  std::uint32_t natural(int low);
  /// Codes whose lowest bit says that the rest is complemented, in two's complement.
  void signed_run(int low, Index count, std::uint32_t* to);

 private:
  static constexpr int sure_bits = 57;
  /// The next bits, of which the first `sure_bits` count.
  std::uint64_t peek();

  const AudioInput& input_;
  std::array<char, 16384> window_;
  Index window_start_ = 0;
  Index bit_ = 0;
};

}  // namespace mess::io
