#include "io/audio/joined_parts.h"

#include <map>

#include "base/cancel.h"
#include "io/audio/header.h"

namespace mess::io {
namespace {

/// RFC 3533: a page has flags, its stream's serial, its number, and a table of lengths.
Parts ogg_parts(const AudioInput& input) {
  constexpr Index head = 27;
  constexpr unsigned begins = 2;
  constexpr unsigned ends = 4;
  Parts parts;
  std::map<Index, Index> next_pages;
  unsigned flags = begins;
  for (Index at = 0; at < input.size() && !is_trailer(input, at);) {
    check_cancelled();
    const std::string bytes = input.at(at, head + 255);
    const AudioInput page(bytes, "");
    const Index lengths = number_at(page, head - 1, 1, false);
    Index size = head + lengths;
    for (Index i = 0; i < lengths; ++i) {
      size += number_at(page, head + i, 1, false);
    }
    const unsigned before = std::exchange(flags, number_at(page, 5, 1, false));
    if ((flags & begins) != 0 && (before & begins) == 0) {
      parts.starts.push_back(at);
      next_pages.clear();
    }
    const Index number = number_at(page, 18, 4, false);
    Index& expected = next_pages.try_emplace(number_at(page, 14, 4, false), number).first->second;
    // A listener who joins a broadcast gets its headers, and then a much later page.
    const bool follows = number == expected || (expected <= 3 && number > 2 * expected);
    require(bytes.starts_with("OggS") && at + size <= input.size() && follows, Fault::format,
            input.name(), " is truncated or damaged at byte ", at, " of ", input.size());
    expected = number + 1;
    parts.needs_ffmpeg = parts.needs_ffmpeg || (before & ends) != 0 || next_pages.size() > 1;
    at += size;
  }
  parts.needs_ffmpeg = parts.needs_ffmpeg || (flags & ends) == 0;
  return parts;
}

Index after_tags(const AudioInput& input, Index at) {
  for (Index length = 0; (length = tag_length(input, at)) > 0;) {
    at += length;
  }
  return at;
}

bool starts_mpeg_frame(const AudioInput& input, Index at) {
  const Index bits = number_at(input, at, 2, true);
  return bits >> 5 == 0x7FF && (bits & 6) != 0;  // layer 0 is AAC
}

/// The bytes from the first frame on, if that is a Xing header which counts them and the frames.
std::optional<Index> xing_length(const AudioInput& input, Index at) {
  const std::string frame = input.at(at, 48);
  const std::size_t mark = std::min(frame.find("Xing"), frame.find("Info"));
  if (mark == std::string::npos || number_at(input, at + Index(mark) + 4, 4, true) % 4 != 3) {
    return std::nullopt;
  }
  return number_at(input, at + Index(mark) + 12, 4, true);
}

/// Without a length, a part ends at the next tag that has a frame behind it.
Index next_tagged_frame(const AudioInput& input, Index from) {
  constexpr Index piece = 1 << 20;
  for (; from < input.size(); from += piece) {
    const std::string bytes = input.at(from, piece + 2);
    for (auto mark = bytes.find("ID3"); mark != std::string::npos;
         mark = bytes.find("ID3", mark + 1)) {
      if (starts_mpeg_frame(input, after_tags(input, from + Index(mark)))) {
        return from + Index(mark);
      }
    }
  }
  return input.size();
}

Parts mpeg_parts(const AudioInput& input) {
  Parts parts;
  for (Index first = after_tags(input, 0);;) {
    check_cancelled();
    const std::optional<Index> length = xing_length(input, first);
    parts.needs_ffmpeg = !length;
    const Index end =
        length ? first + std::max<Index>(*length, 1) : next_tagged_frame(input, first);
    // Some encoders count the tags too.
    require(end - first <= input.size() + 256, Fault::format, input.name(),
            " is truncated or damaged: it holds ", input.size() - first,
            " bytes of audio, and its header promises ", end - first);
    first = after_tags(input, end);
    if (is_trailer(input, end)) {
      return parts;
    }
    if (!starts_mpeg_frame(input, first)) {  // the length was wrong
      return {.needs_ffmpeg = true};
    }
    parts.starts.push_back(input.at(end, 3) == "ID3" ? end : first);
  }
}

/// ISO 14496-12: boxes, each a size and a name. A file starts with the box "ftyp".
Parts mp4_parts(const AudioInput& input) {
  Parts parts;
  for (Index at = 0, size = 8; size >= 8 && at < input.size(); at += size) {
    check_cancelled();
    if (at > 0 && input.at(at + 4, 4) == "ftyp") {
      parts.starts.push_back(at);
    }
    size = number_at(input, at, 4, true);
    size = size == 1 ? number_at(input, at + 8, 8, true) : size;
  }
  return parts;
}

}  // namespace

Parts parts_of(const AudioInput& input) {
  return input.at(0, 4) == "OggS"                         ? ogg_parts(input)
         : input.at(4, 4) == "ftyp"                       ? mp4_parts(input)
         : starts_mpeg_frame(input, after_tags(input, 0)) ? mpeg_parts(input)
                                                          : Parts();
}

}  // namespace mess::io
