#include "kernels/positions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/positions.cpp"
#include <hwy/foreach_target.h>

#include "kernels/marks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

template <class T>
Index count_nonzero(const T* x, Index size) {
  const hn::ScalableTag<T> d;
  Index zeros = 0;
  Index i = 0;
  for (; i + lanes_of<T> <= size; i += lanes_of<T>) {
    zeros += static_cast<Index>(hn::CountTrue(d, hn::Eq(hn::LoadU(d, x + i), hn::Zero(d))));
  }
  return size - zeros - std::count(x + i, x + size, T{0});
}

template <class T, class Position>
void list_nonzero(const T* x, Index size, Position* HWY_RESTRICT out) {
  const hn::ScalableTag<T> d;
  constexpr Index block = 256;
  std::array<std::uint8_t, block + 16> places;
  for (Index first = 0; first < size; first += block) {
    Index found = 0;
    const auto add = [&](Index at, Index count) HWY_ATTR {
      const auto marked = hn::Not(hn::Eq(load_some(d, x + first + at, count), hn::Zero(d)));
      found += list_lanes(d, marked, at, &places[found]);
    };
    if (first + block <= size) {
      MESS_UNROLL
      for (Index at = 0; at < block; at += lanes_of<T>) {
        add(at, lanes_of<T>);
      }
    } else {
      for (Index at = 0; first + at < size; at += lanes_of<T>) {
        add(at, size - first - at);
      }
    }
    for (Index i = 0; i < found; ++i) {
      out[i] = static_cast<Position>(first) + places[i];
    }
    out += found;
  }
}

/// Adding 2^52 leaves a whole number in the low bits of a double.
template <class D, class T>
HWY_INLINE bool convert_whole(D d, const T* x, Index count, Index size, Index* out) {
  const hn::RebindToSigned<D> whole;
  const auto shift = hn::Set(d, 0x1p52);
  auto valid = hn::FirstN(d, hn::MaxLanes(d));
  for (Index i = 0; i < count; i += hn::MaxLanes(d)) {
    const auto number = load_as(d, x + i);
    const auto shifted = hn::Add(number, shift);
    const auto within =
        hn::And(hn::Ge(number, hn::Zero(d)), hn::Lt(number, hn::Set(d, static_cast<double>(size))));
    valid = hn::And(valid, hn::And(within, hn::Eq(hn::Sub(shifted, shift), number)));
    hn::StoreU(hn::Sub(hn::BitCast(whole, shifted), hn::BitCast(whole, shift)), whole, out + i);
  }
  return hn::AllTrue(d, valid);
}

template <class T>
Index convert_positions(const T* x, Index count, Index size, Index* out) {
  const Index most = count - count % lanes_of<double>;
  Index i = convert_whole(hn::ScalableTag<double>(), x, most, size, out) ? most : 0;
  while (i < count && convert_whole(hn::CappedTag<double, 1>(), x + i, 1, size, out + i)) {
    ++i;
  }
  return i;
}

Index count_in(const Matrix& mask) {
  return mask.type() == Type::f32 ? count_nonzero(mask.row<float>(), mask.size())
                                  : count_nonzero(mask.row<double>(), mask.size());
}

template <class Position>
void list_in(const Matrix& mask, Position* out) {
  mask.type() == Type::f32 ? list_nonzero(mask.row<float>(), mask.size(), out)
                           : list_nonzero(mask.row<double>(), mask.size(), out);
}

void list_as_integers(const Matrix& mask, Index* out) { list_in(mask, out); }
void list_as_doubles(const Matrix& mask, double* out) { list_in(mask, out); }

Index positions_in(const Matrix& x, Index size, Index* out) {
  return x.type() == Type::f32 ? convert_positions(x.row<float>(), x.size(), size, out)
                               : convert_positions(x.row<double>(), x.size(), size, out);
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(count_in);
HWY_EXPORT(list_as_integers);
HWY_EXPORT(list_as_doubles);
HWY_EXPORT(positions_in);

Index count_marked(const Matrix& mask) { return HWY_DYNAMIC_DISPATCH(count_in)(mask); }

void list_marked(const Matrix& mask, Index* out) {
  HWY_DYNAMIC_DISPATCH(list_as_integers)(mask, out);
}
void list_marked(const Matrix& mask, double* out) {
  HWY_DYNAMIC_DISPATCH(list_as_doubles)(mask, out);
}

Index read_positions(const Matrix& numbers, Index size, Index* out) {
  return HWY_DYNAMIC_DISPATCH(positions_in)(numbers, size, out);
}

}  // namespace mess::kernels
#endif
