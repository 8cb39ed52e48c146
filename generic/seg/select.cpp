#include "seg/select.h"

#include <algorithm>

#include "form/temporal/rows.h"
#include "mx/arrays/shape.h"

namespace mess::seg {

Matrix select(const Matrix& x, const Matrix& mask) {
  return mx::pick_rows(x, form::marked_rows(x, mask), x.rate());
}

Matrix squeeze(const Matrix& audio, const SqueezeOptions& options) {
  Matrix samples = dsp::checked_audio(audio);
  const Index frame = dsp::Framing({options.window, options.window}, samples.rate()).length();
  const auto* x = samples.row<float>();
  Index count = samples.rows();
  while (options.ends && count > 0 && (x[0] == 0 || x[count - 1] == 0)) {
    x += x[0] == 0 ? 1 : 0;
    --count;
  }

  struct Run {
    Index first;
    Index end;
  };
  std::vector<Run> sounds{{0, count}};
  Index kept = count;
  // A run that fills a frame covers a multiple of the frame's length, so only those are probed.
  for (Index probe = 0; probe < count; probe += frame) {
    Run run{probe, probe + 1};
    while (run.first > 0 && x[run.first - 1] == x[probe]) {
      --run.first;
    }
    while (run.end < count && x[run.end] == x[probe]) {
      ++run.end;
    }
    if (run.end - run.first >= frame) {
      sounds.back().end = run.first;
      sounds.push_back({run.end, count});
      kept -= run.end - run.first;
      probe = round_up(run.end, frame) - frame;
    }
  }
  if (kept == samples.rows()) {
    return samples;
  }
  Matrix result(kept, 1, Type::f32, samples.rate());
  auto* out = result.writable_row<float>();
  for (const Run& sound : sounds) {
    out = std::copy(x + sound.first, x + sound.end, out);
  }
  return result;
}

}  // namespace mess::seg
