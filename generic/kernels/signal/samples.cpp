#include "kernels/signal/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/samples.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

template <class Code, class Decode>
HWY_INLINE void decode_samples(const Code* coded, Index count, float* to, const Decode& decode) {
  const hn::Rebind<Code, Ints> codes;
  Index i = 0;
  for (; i + lanes <= count; i += lanes) {
    hn::StoreU(decode(hn::PromoteTo(ints, hn::LoadU(codes, coded + i))), floats, to + i);
  }
  store_some(decode(hn::PromoteTo(ints, load_some(codes, coded + i, count - i))), floats, to + i,
             count - i);
}

void pcm16_to_floats(const std::int16_t* coded, Index count, float* to) {
  decode_samples(coded, count, to, [](hn::Vec<Ints> code) HWY_ATTR {
    return hn::Mul(hn::ConvertTo(floats, code), hn::Set(floats, 1.0F / 32768));
  });
}

void ulaw_to_floats(const std::uint8_t* coded, Index count, float* to) {
  decode_samples(coded, count, to, [](hn::Vec<Ints> code) HWY_ATTR {
    // The segment and step are the exponent and top mantissa bits of the biased magnitude.
    const Vector bias = hn::Set(floats, 132.0F / 32768);
    const auto above_bias = hn::ShiftLeft<19>(hn::AndNot(code, hn::Set(ints, 127)));
    const Vector biased = hn::BitCast(floats, hn::Add(hn::BitCast(ints, bias), above_bias));
    const auto is_negative = hn::RebindMask(floats, hn::Lt(code, hn::Set(ints, 128)));
    return hn::IfThenElse(is_negative, hn::Sub(bias, biased), hn::Sub(biased, bias));
  });
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(pcm16_to_floats);
HWY_EXPORT(ulaw_to_floats);

void widen_pcm16(const std::int16_t* coded, Index count, float* to) {
  HWY_DYNAMIC_DISPATCH(pcm16_to_floats)(coded, count, to);
}

void expand_ulaw(const std::uint8_t* coded, Index count, float* to) {
  HWY_DYNAMIC_DISPATCH(ulaw_to_floats)(coded, count, to);
}

}  // namespace mess::kernels
#endif
