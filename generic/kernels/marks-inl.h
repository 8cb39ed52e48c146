// The lanes that a mask keeps, as a list of bytes.
#if defined(MESS_KERNELS_MARKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MESS_KERNELS_MARKS_INL_H
#undef MESS_KERNELS_MARKS_INL_H
#else
#define MESS_KERNELS_MARKS_INL_H
#endif

#include <bit>
#include <cstring>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {

/// Writes `first` + the number of each lane that the mask keeps, followed by up to 8 bytes of
/// rubbish, and returns how many it keeps. The integer units do this while the others are busy.
template <class D>
HWY_INLINE Index list_lanes(D d, hn::Mask<D> kept, Index first, std::uint8_t* to) {
  static constexpr auto places_of_ones = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
      std::array<std::uint8_t, 8> places{};
      for (std::uint8_t place = 0, count = 0; place < 8; ++place) {
        places[count] = place;
        count += bits >> place & 1U;
      }
      table[bits] = std::bit_cast<std::uint64_t>(places);
    }
    return table;
  }();
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(d, kept, bits.data());
  Index count = 0;
  for (Index lane = 0; lane < Index{hn::MaxLanes(D())}; lane += 8) {
    const std::uint64_t numbers = places_of_ones[bits[lane / 8]] +
                                  static_cast<std::uint64_t>(first + lane) * 0x0101010101010101;
    std::memcpy(to + count, &numbers, sizeof numbers);
    count += static_cast<Index>(hwy::PopCount(bits[lane / 8]));
  }
  return count;
}

}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
