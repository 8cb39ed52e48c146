#include "dsp/resample.h"

#include <soxr.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/cancel.h"
#include "dsp/framing.h"

namespace mess::dsp {

Matrix resample(const Matrix& audio, double rate) {
  if (rate > 0 && audio.rate() == rate) {
    return audio;
  }
  const Matrix samples = checked_audio(audio);
  require_within(rate, samples.rate() / 1000, samples.rate() * 1000, "the new rate");
  const Index count = std::llround(static_cast<double>(samples.rows()) * rate / samples.rate());
  Matrix result = Matrix::filled(count, 1, 0, Type::f32).with_rate(rate);
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
  soxr_error_t error = nullptr;
  const std::unique_ptr<soxr, void (*)(soxr_t)> resampler(
      soxr_create(samples.rate(), rate, 1, &error, nullptr, &quality, nullptr), soxr_delete);
  // A piece at a time, and then no input, which draws out what the filter still holds.
  const auto piece = static_cast<Index>(65536 * std::min(1.0, samples.rate() / rate));
  for (Index taken = 0, made = 0; error == nullptr && made < count;) {
    check_cancelled();
    const Index size = std::min(piece, samples.rows() - taken);
    std::size_t more = 0;
    error = soxr_process(resampler.get(), size > 0 ? samples.row<float>(taken) : nullptr, size,
                         nullptr, result.writable_row<float>(made), count - made, &more);
    if (size == 0 && more == 0) {
      break;
    }
    taken += size;
    made += static_cast<Index>(more);
  }
  require(error == nullptr, Fault::value, "cannot resample: ", error);
  return result;
}

}  // namespace mess::dsp
