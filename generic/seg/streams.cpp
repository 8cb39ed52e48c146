#include "seg/streams.h"

#include <algorithm>

#include "form/temporal/rows.h"
#include "mx/arrays/shape.h"
#include "seg/select.h"

namespace mess::seg {

form::Stream detect_stream(double rate, const DetectOptions& options) {
  require_positive(rate, "-rate");
  const Matrix no_audio(0, 1, Type::f32, rate);
  const Matrix no_frames = detect(no_audio, options);
  const dsp::Framing framing(options, rate);
  const Schedule schedule(options, framing);
  const Index context = schedule.reach * framing.shift();
  return form::windowed_stream(
      {framing.shift(), framing.length(), context, context, schedule.hop},
      [=](const Matrix& tail, Index first, Index count, form::IirState& /*state*/) {
        return count > 0 ? mx::rows(detect(tail, options), first, count) : no_frames;
      },
      no_audio, largest_squarable);
}

form::Stream select_stream() {
  return {{Matrix(), Matrix(0, 1, Type::f32)}, [](form::Progress& progress, bool flush) {
            const Index rows = progress.held[0].rows();
            const Index marks = progress.held[1].rows();
            const Index step = form::mask_step(progress.held[0], progress.held[1]);
            const Index common = std::min(rows, marks / step);
            return select(progress.take(0, flush ? rows : common),
                          progress.take(1, flush ? marks : common * step));
          }};
}

}  // namespace mess::seg
