#include "seg/tracks.h"

#include <algorithm>
#include <cmath>

#include "io/text/table.h"
#include "seg/textgrid.h"

namespace mess::seg {
namespace {

using Recordings = std::map<std::string, Intervals>;

Interval checked_interval(const io::TableReader& table, double start, double end,
                          std::string_view label) {
  Interval interval{start, end, std::string(label)};
  if (!interval.is_valid()) {
    table.reject("the label runs from ", start, " to ", end, " s, but needs 0 <= start <= end");
  }
  return interval;
}

std::string channel_number(std::string_view word) {
  const std::string channel = lower_case(word);
  return channel == "a" ? "1" : channel == "b" ? "2" : channel;
}

Recordings read_ctm(const io::Path& file, const TrackOptions& options) {
  io::TableReader table(file, {.fields = "recording channel start duration label",
                               .more_fields = true,
                               .comment = ";;",
                               .quoting = io::Quoting::loose});
  Recordings recordings;
  std::map<std::string, std::string> channels;
  std::vector<bool> past_first;  // for each open alternation: only its first choice is kept
  while (table.next()) {
    const auto& fields = table.fields();
    const std::string word = lower_case(fields[4]);
    if (word == "<alt_begin>") {
      past_first.push_back(false);
      continue;
    }
    if (word == "<alt>" || word == "<alt_end>") {
      if (past_first.empty()) {
        table.reject(fields[4], " has no <ALT_BEGIN> before it");
      }
      word == "<alt>" ? void(past_first.back() = true) : past_first.pop_back();
      continue;
    }
    // Among alternatives, @ stands for no word.
    if (std::ranges::count(past_first, true) > 0 || (!past_first.empty() && word == "@")) {
      continue;
    }
    const double start = table.number(2);
    Interval interval = checked_interval(table, start, start + table.number(3), fields[4]);
    if (fields.size() > 5 && fields[5] != "NA") {
      table.number(5);  // the confidence: anything else would be the rest of a label with a space
    }
    const std::string recording(fields[0]);
    const std::string channel = channel_number(fields[1]);
    if (options.channel && channel != std::to_string(*options.channel)) {
      continue;
    }
    if (channels.emplace(recording, channel).first->second != channel) {
      table.reject(quote(recording),
                   " has labels for more than one channel: choose one with -channel");
    }
    recordings[recording].push_back(std::move(interval));
  }
  if (!past_first.empty()) {
    table.reject("an <ALT_BEGIN> has no <ALT_END>: the file is cut short");
  }
  return recordings;
}

/// The recording that a master label file's pattern names: its path after any wildcard folder.
std::string recording_in(std::string_view pattern) {
  pattern.remove_prefix(pattern.starts_with("*/") ? 2 : 0);
  return io::Path(pattern).replace_extension().native();
}

Recordings read_htk(const io::Path& file, const TrackOptions& options) {
  require_positive(options.unit.value_or(1), "-unit");
  io::TableReader table(file, {.fields = "start end label",
                               .more_fields = true,
                               .lone_fields = true,
                               .quoting = io::Quoting::htk});
  const auto seconds = [&](std::size_t field) {
    const double time = table.number(field);
    if (!options.unit && time != std::floor(time)) {
      table.reject("HTK's times are whole numbers of 100 ns, not ", time,
                   ": for seconds, give -unit 1");
    }
    return options.unit ? time * *options.unit : time / 1e7;
  };
  Recordings recordings;
  std::optional<std::string> entry;  // of a master label file, from its pattern to its full stop
  bool master = false;
  while (table.next()) {
    const std::string_view first = table.fields().front();
    if (table.fields().size() > 1) {
      if (master && !entry) {
        table.reject("the label belongs to no recording");
      }
      const double start = seconds(0);
      recordings[entry.value_or(file.stem().native())].push_back(
          checked_interval(table, start, seconds(1), table.fields()[2]));
    } else if (entry && first == ".") {
      entry.reset();
    } else if (!entry && (master || recordings.empty()) && io::Path(first).has_extension()) {
      master = true;
      entry = recording_in(first);
      if (!recordings.try_emplace(*entry).second) {
        table.reject("the recording ", quote(*entry), " comes twice");
      }
    } else {
      table.reject("expected 3 fields (start end label) but got ", quote(first));
    }
  }
  if (entry) {
    table.reject("the labels of ", quote(*entry),
                 " end without a full stop: the file is cut short");
  }
  return recordings;
}

TrackFormat format_by_extension(const io::Path& file) {
  const std::string extension = io::extension_of(file);
  if (extension == ".lab" || extension == ".rec" || extension == ".mlf") {
    return TrackFormat::htk;
  }
  require(extension == ".ctm" || extension == ".textgrid", Fault::format, quote(file.native()),
          " does not end in .ctm, .lab, .rec, .mlf or .TextGrid: give -format");
  return extension == ".ctm" ? TrackFormat::ctm : TrackFormat::textgrid;
}

Track track_of(const Intervals& intervals) {
  Track track;
  track.first = tabulate(std::ssize(intervals), 2, [&](Index r, Index c) {
    return c == 0 ? intervals[r].start : intervals[r].end;
  });
  for (const Interval& interval : intervals) {
    track.second.push_back(interval.label);
  }
  return track;
}

}  // namespace

std::map<std::string, Track> read_tracks(const io::Path& file, const TrackOptions& options) {
  const TrackFormat format = options.format ? *options.format : format_by_extension(file);
  if (format == TrackFormat::textgrid) {
    return {{file.stem().native(), track_of(read_textgrid(file, options.tier))}};
  }
  std::map<std::string, Track> tracks;
  for (const auto& [recording, intervals] :
       format == TrackFormat::ctm ? read_ctm(file, options) : read_htk(file, options)) {
    tracks.emplace(recording, track_of(intervals));
  }
  require(!tracks.empty(), Fault::empty, quote(file.native()), " has no labels",
          options.channel ? " for that -channel" : "");
  return tracks;
}

}  // namespace mess::seg
