#include "io/audio/sphere.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace mess::io {
namespace {

/// Takes the next word off the text.
std::string_view take_sphere_word(std::string_view& text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text.remove_prefix(word.size());
  return word;
}

class SphereFields {
 public:
  explicit SphereFields(const AudioInput& input) : input_(input) {
    const std::string start = input.at(7, 16);
    std::string_view second_line = start;
    size_ = whole_number("header size", take_sphere_word(second_line));
    if (size_ < 16 || size_ > 1 << 20) {
      reject("header size must be from 16 to 1048576, not ", size_);
    }
    require(size_ <= input.size(), Fault::format, input.name(), " is truncated: it holds ",
            input.size(), " bytes, and its header alone promises ", size_);
    text_ = input.at(0, size_);
    for (std::string_view rest = text_; !rest.empty();) {
      std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      const std::string_view name = take_sphere_word(line);
      if (name.starts_with("end_head")) {
        return;
      }
      take_sphere_word(line);  // the type
      values_[name] = take_sphere_word(line);
    }
    reject("header has no end_head");
  }

  Index size() const { return size_; }
  bool has(std::string_view name) const { return values_.contains(name); }
  std::string word(std::string_view name) const {
    return has(name) ? lower_case(values_.at(name)) : "";
  }

  Index number(std::string_view name, std::optional<Index> fallback = std::nullopt) const {
    if (has(name)) {
      return whole_number(name, values_.at(name));
    }
    if (!fallback) {
      reject("header has no ", name);
    }
    return *fallback;
  }

  template <class... Parts>
  [[noreturn]] void reject(const Parts&... parts) const {
    fail(Fault::format, "cannot read ", input_.name(), " as SPHERE: its ", parts...);
  }

 private:
  Index whole_number(std::string_view name, std::string_view word) const {
    double value = -1;
    const char* end = word.data() + word.size();
    if (std::from_chars(word.data(), end, value).ptr != end || !(value >= 0 && value < 1e18)) {
      reject(name, " must be a number, not ", quote(word));
    }
    return std::llround(value);
  }

  const AudioInput& input_;
  Index size_ = 0;
  std::string text_;
  std::map<std::string_view, std::string_view> values_;
};

}  // namespace

std::optional<SphereHeader> sphere_header(const AudioInput& input) {
  if (input.at(0, 7) != "NIST_1A") {
    return std::nullopt;
  }
  const SphereFields fields(input);
  // As in "ulaw,embedded-shorten-v2.00". Old corpora name no coding, and their bytes are mu-law.
  const std::string stated = fields.word("sample_coding");
  const std::string name = stated.substr(0, stated.find(','));
  const std::string packing = stated.substr(name.size());
  const bool is_ulaw = name == "ulaw" || name == "mu-law";
  const Index bytes = fields.number("sample_n_bytes", is_ulaw || name == "alaw" ? 1 : 2);
  const Coding coding = is_ulaw || (name.empty() && bytes == 1) ? Coding::ulaw
                        : name == "alaw"                        ? Coding::alaw
                                                                : Coding::pcm;
  const bool is_shortened = packing.starts_with(",embedded-shorten");
  if ((coding == Coding::pcm && !name.empty() && name != "pcm") ||
      (!packing.empty() && !is_shortened)) {
    fields.reject("coding must be pcm, ulaw or alaw, plain or by shorten, not ", quote(stated));
  }
  if (bytes < 1 || bytes > (coding == Coding::pcm ? 4 : 1)) {
    fields.reject("samples cannot have ", bytes, " bytes");
  }
  const std::string order = fields.word("sample_byte_format");
  const bool big_endian = order == "10" || order == "210" || order == "3210";
  if (bytes > 1 && !is_shortened && !big_endian && order != "01" && order != "012" &&
      order != "0123") {
    fields.reject("sample_byte_format must be 01 or 10, not ", quote(order));
  }
  SampleLayout layout{{fields.number("sample_rate"), fields.number("channel_count", 1), 0},
                      fields.size(),
                      coding,
                      bytes,
                      big_endian};
  require_plausible(input, layout.shape);
  // What follows the samples is padding. A writer that cannot seek back gives no count, or 0.
  layout.shape.frames =
      is_shortened ? fields.number("sample_count") : fields.number("sample_count", 0);
  if (layout.shape.frames == 0 && !is_shortened) {
    layout.shape.frames = (input.size() - layout.offset) / layout.frame_bytes();
  }
  // Some tools copy a header without its coding, and compressed bytes must never pass as samples.
  return SphereHeader{layout, is_shortened || input.at(layout.offset, 5) == "ajkg\2"};
}

}  // namespace mess::io
