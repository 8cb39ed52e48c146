#include "io/audio/header.h"

#include <algorithm>

namespace mess::io {
namespace {

/// Sizes stop here, so that sums of them cannot overflow.
constexpr Index endless = Index{1} << 61;

/// A writer that cannot seek back puts a size near the greatest that it can count.
bool means_huge(Index size) {
  const auto near = [&](Index top) { return size <= top + 64 && size >= top - (1 << 24); };
  return near(Index{1} << 31) || near(Index{1} << 32) || size >= endless / 2;
}

/// A container of chunks, each a name, a size and a body.
struct Container {
  Index first;
  Index name_bytes;
  Index size_bytes;
  Index alignment;
  bool big_endian;
  bool size_counts_head;
};
constexpr Container riff{12, 4, 4, 2, false, false};
constexpr Container big_endian_riff{12, 4, 4, 2, true, false};
constexpr Container wave64{40, 16, 8, 8, false, true};

std::optional<Extent> find_chunk(const AudioInput& input, const Container& form,
                                 std::string_view name) {
  const Index head = form.name_bytes + form.size_bytes;
  Index at = form.first;
  for (int chunks = 0; chunks < 10000 && at + head <= input.size(); ++chunks) {
    Index size = number_at(input, at + form.name_bytes, form.size_bytes, form.big_endian);
    size = std::max<Index>(0, size - (form.size_counts_head ? head : 0));
    if (input.at(at, 4) == name) {
      return Extent{at + head, size, false};
    }
    at += head + divide_up(size, form.alignment) * form.alignment;
  }
  return std::nullopt;
}

/// The second of two matrices, after the sample rate.
Extent matlab4_extent(const AudioInput& input, bool big_endian) {
  const Index head = 28 + number_at(input, 16, 4, big_endian);
  const auto field = [&](Index at) { return number_at(input, head + at, 4, big_endian); };
  const Index precision = field(0) / 10 % 10;
  const Index width = precision == 0 ? 8 : precision < 3 ? 4 : precision < 5 ? 2 : 1;
  return {head + 20 + field(16), std::min<Index>(field(4), 1024) * field(8) * width, false};
}

/// VOC and MATLAB files, which libsndfile would read short or fill up with silence.
std::optional<Extent> rare_extent(const AudioInput& input) {
  using namespace std::string_view_literals;
  const std::string start = input.at(0, 20);
  const auto little = [&](Index at, Index bytes) { return number_at(input, at, bytes, false); };
  if (start.starts_with("Creative Voice File")) {  // blocks of types 1 and 9 hold the sound
    Index at = little(20, 2);
    for (int blocks = 0; blocks < 100 && little(at, 1) != 1 && little(at, 1) != 9; ++blocks) {
      at += 4 + little(at + 1, 3);
    }
    return Extent{at + 4, little(at + 1, 3), false};
  }
  if (start.starts_with("MATLAB 5")) {  // libsndfile overstates the second matrix by 8 bytes
    const bool big_endian = input.at(126, 2) == "MI";
    const Index second = 136 + number_at(input, 132, 4, big_endian);
    return Extent{second + 8, std::max<Index>(number_at(input, second + 4, 4, big_endian) - 8, 0),
                  false};
  }
  const bool is_big_matlab4 = start.starts_with("\0\0\3\xE8\0\0\0\1\0\0\0\1"sv);
  if (is_big_matlab4 || start.starts_with("\0\0\0\0\1\0\0\0\1\0\0\0"sv)) {
    return matlab4_extent(input, is_big_matlab4);
  }
  return std::nullopt;
}

std::optional<Extent> stated_extent(const AudioInput& input) {
  const std::string magic = input.at(0, 4);
  if (magic == "RIFF" || magic == "RIFX" || magic == "RF64") {
    std::optional<Extent> data =
        find_chunk(input, magic == "RIFX" ? big_endian_riff : riff, "data");
    if (data && magic == "RF64") {
      data->size = number_at(input, 28, 8, false);
    }
    return data;
  }
  if (magic == "riff") {
    return find_chunk(input, wave64, "data");
  }
  if (magic == "FORM") {
    return find_chunk(input, big_endian_riff, input.at(8, 3) == "AIF" ? "SSND" : "BODY");
  }
  if (magic == "caff") {
    return find_chunk(input, {8, 4, 8, 1, true, false}, "data");
  }
  if (const bool big_endian = magic == ".snd"; big_endian || magic == "dns.") {
    return Extent{number_at(input, 4, 4, big_endian), number_at(input, 8, 4, big_endian), false};
  }
  return rare_extent(input);
}

/// Whether a chunk starts there, in either byte order, and not more samples or another file.
bool starts_chunk(const AudioInput& input, Index at) {
  const std::string name = input.at(at, 4);
  const Index size =
      std::min(number_at(input, at + 4, 4, false), number_at(input, at + 4, 4, true));
  return std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; }) &&
         at + size <= input.size() && lower_case(name) != "riff" && name != "RIFX" &&
         name != "FORM" && name != "caff" && name != ".snd";
}

}  // namespace

Index number_at(const AudioInput& input, Index offset, Index count, bool big_endian,
                unsigned bits_each) {
  std::string bytes = input.at(offset, count);
  if (!big_endian) {
    std::reverse(bytes.begin(), bytes.end());
  }
  std::uint64_t value = 0;
  for (const char byte : bytes) {
    value = value << bits_each | static_cast<unsigned char>(byte);
  }
  return static_cast<Index>(std::min<std::uint64_t>(value, endless));
}

Index tag_length(const AudioInput& input, Index at) {
  const std::string start = input.at(at, 8);
  if (start.size() == 8 && start.starts_with("ID3") && start[3] >= 2 && start[3] <= 4 &&
      start[4] == 0) {
    return ((start[5] & 0x10) != 0 ? 20 : 10) + number_at(input, at + 6, 4, true, 7);
  }
  return start == "APETAGEX"        ? 32 + number_at(input, at + 12, 4, false)
         : start.starts_with("TAG") ? 128
                                    : 0;
}

bool is_trailer(const AudioInput& input, Index at) {
  constexpr Index few_milliseconds = 256;
  constexpr Index piece = 4096;
  for (Index length = 0; (length = tag_length(input, at)) > 0;) {
    at += length;
  }
  if (input.at(at, 4) == "OggS") {
    return false;
  }
  while (at < input.size() && input.at(at, piece).find_first_not_of('\0') == std::string::npos) {
    at += piece;
  }
  return input.size() - at <= few_milliseconds;
}

std::optional<Extent> audio_extent(const AudioInput& input) {
  const std::optional<Extent> stated = stated_extent(input);
  if (!stated) {
    return std::nullopt;
  }
  const Index present = std::max<Index>(0, input.size() - stated->offset);
  // A size of 0 is true if tags come next.
  const auto is_tags = [](const std::string& name) { return name == "LIST" || name == "id3 "; };
  if (means_huge(stated->size) || (stated->size == 0 && !is_tags(input.at(stated->offset, 4)))) {
    return Extent{stated->offset, present, true};
  }
  // Some writers count their header in the size.
  const Index excess = stated->size - present;
  require(excess <= std::min<Index>(128, present / 16), Fault::format, input.name(),
          " is truncated: it holds ", present, " bytes of audio, and its header promises ",
          stated->size);
  const Index end = stated->offset + stated->size;
  require(excess >= 0 || is_trailer(input, end) || starts_chunk(input, end) ||
              starts_chunk(input, round_up(end, Index{2})) ||
              starts_chunk(input, round_up(end, Index{8})),
          Fault::format, input.name(), " holds ", present,
          " bytes of audio, and its header states only ", stated->size,
          ": if its recorder was cut off, \"sox --ignore-length\" mends it");
  return Extent{stated->offset, std::min(stated->size, present), false};
}

std::optional<SampleLayout> plain_wav(const AudioInput& input) {
  if (input.at(0, 4) != "RIFF" || input.at(8, 4) != "WAVE") {
    return std::nullopt;
  }
  const std::optional<Extent> format = find_chunk(input, riff, "fmt ");
  const std::optional<Extent> data = audio_extent(input);
  if (!format || format->size < 16 || !data) {
    return std::nullopt;
  }
  const auto field = [&](Index at, Index bytes) {
    return number_at(input, format->offset + at, bytes, false);
  };
  const Index tag = field(0, 2);
  const Index channels = field(2, 2);
  const Index sample_bytes = tag == 1 ? 2 : 1;
  const Index frame_bytes = channels * sample_bytes;
  if ((tag != 1 && tag != 7) || channels == 0 || field(12, 2) != frame_bytes ||
      field(14, 2) != 8 * sample_bytes) {
    return std::nullopt;
  }
  return SampleLayout{{field(4, 4), channels, data->size / frame_bytes},
                      data->offset,
                      tag == 1 ? Coding::pcm : Coding::ulaw,
                      sample_bytes,
                      false};
}

}  // namespace mess::io
