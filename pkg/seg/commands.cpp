#include "binding/package.h"
#include "form/frame_options.h"
#include "seg/detect.h"
#include "seg/labels.h"
#include "seg/segments.h"
#include "seg/select.h"
#include "seg/streams.h"
#include "seg/tracks.h"
#include "seg/voice.h"
#include "seg/wideband.h"

namespace mess::tcl {
namespace {

void add_seg_commands(Table& table) {
  using seg::DetectOptions, seg::SmoothOptions;
  const auto floor_options = with(
      frame_options<DetectOptions>(),
      {{"-span", &DetectOptions::span, "seconds over which the noise floor is estimated"},
       {"-update", &DetectOptions::update, "seconds between estimates"},
       {"-variance", &DetectOptions::variance, "the least variance of a Gaussian, in dB squared"},
       {"-range", &DetectOptions::range, "the least spread of levels in speech, in dB"},
       {"-iterations", &DetectOptions::iterations, "passes of EM in each fit"}});
  const auto detect_options =
      with(floor_options,
           {{"-margin", &DetectOptions::margin, "dB below the floor that still count as speech"}});
  table.stage("detect audio", "A column with 1 for each frame of speech, and 0 for the rest.",
              seg::detect, detect_options);
  table.add("stream:detect -rate hz", "A stream of \"seg detect\".", seg::detect_stream,
            detect_options);
  table.map("levels audio", "Each frame's level and the detector's noise floor, in dB.",
            seg::levels_and_floor, floor_options);
  table.stage("voice audio",
              "A column with 1 for each frame amid a voice, and 0 amid other sounds.", seg::voice,
              frame_options<dsp::FrameOptions>());
  table.stage("wideband audio", "One element: 1 if the speech reaches well above 4 kHz, or else 0.",
              seg::wideband);
  table.map("smooth mask", "The mask with minimum durations and hang-over.", seg::smooth,
            {{"-pause", &SmoothOptions::pause, "fill pauses shorter than this many seconds"},
             {"-speech", &SmoothOptions::speech, "then drop speech shorter than this"},
             {"-before", &SmoothOptions::before, "then start each stretch this much earlier"},
             {"-after", &SmoothOptions::after, "and end it this much later"}});
  table.map("select x mask", "The rows that the mask marks, also of down-sampled data.",
            seg::select);
  table.add("stream:select", "A stream of \"seg select\".", seg::select_stream);
  table.stage(
      "squeeze audio", "The audio without its digital silence.", seg::squeeze,
      {{"-window", &seg::SqueezeOptions::window, "the shortest run to cut, in seconds"},
       {"-ends", &seg::SqueezeOptions::ends, "also cut the zeros at both ends, however few"}});
  table.map("segments mask", "The start and end of each marked stretch, in seconds.",
            seg::to_segments);
  table.map("mask segments x", "A mask for the rows of x that lie in the segments.", seg::to_mask);
  table.batch(
      "-files", "labels file",
      "The segments and labels of each recording in a CTM, HTK or TextGrid file.", seg::read_tracks,
      {{"-format", &seg::TrackOptions::format, "if the extension does not tell"},
       {"-channel", &seg::TrackOptions::channel, "the channel of a CTM file, from 1"},
       {"-unit", &seg::TrackOptions::unit, "seconds in a unit of an HTK file's times, if not 1e-7"},
       {"-tier", &seg::TrackOptions::tier, "the tier of a TextGrid"}});
  table.traits().loads = true;
  table.add("classes segments labels names x",
            "Each row's class: the place of its label among the names, or NaN.", seg::to_classes,
            {{"-centre", &seg::ClassOptions::centre, "seconds to the middle of the first row"}});
  table.add("audacity segments file", "Writes segments as an Audacity label track.",
            seg::write_audacity, {{"-label", &seg::AudacityOptions::label, "each label's text"}});
  table.add("kaldi segments recordings file",
            "Writes the segments of a list of recordings as a Kaldi segments file.",
            seg::write_kaldi);
}

const Package seg_package("Seg", "speech detection and segments", add_seg_commands);

}  // namespace
}  // namespace mess::tcl
