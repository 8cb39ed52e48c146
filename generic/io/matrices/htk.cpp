#include "io/matrices/htk.h"

#include <cmath>
#include <cstring>

#include "base/cancel.h"

namespace mess::io {
namespace {

constexpr std::array htk_bases{"waveform", "lpc",   "lprefc",  "lpcepstra", "lpdelcep", "irefc",
                               "mfcc",     "fbank", "melspec", "user",      "discrete", "plp"};
constexpr std::string_view htk_qualifiers = "endaczk0vt";  // the bits from 0x40 up
constexpr double htk_ticks = 1e7;                          // in a second
constexpr Index htk_scale_rows = 4;                        // that scales and biases count for
constexpr float largest_short = 32767;

struct HtkKind {
  std::uint16_t code;

  std::string_view base() const {
    return (code & 0x3FU) < htk_bases.size() ? htk_bases.at(code & 0x3FU) : "";
  }
  bool compressed() const { return (code & 0x400U) != 0; }
  bool checksummed() const { return (code & 0x1000U) != 0; }
  bool integer() const { return base() == "waveform" || base() == "irefc" || base() == "discrete"; }
  int element_bytes() const { return compressed() || integer() ? 2 : 4; }
};

struct HtkHeader {
  std::endian order;
  std::int32_t frames;
  std::int32_t period;
  std::int16_t frame_bytes;
  HtkKind kind;

  HtkHeader swapped() const {
    const std::endian other =
        std::endian::native == std::endian::big ? std::endian::little : std::endian::big;
    return {std::endian::little, reordered(frames, other), reordered(period, other),
            reordered(frame_bytes, other), reordered(kind, other)};
  }
  Index rows() const { return Index{frames} - (kind.compressed() ? htk_scale_rows : 0); }
  Index cols() const { return frame_bytes / kind.element_bytes(); }
  Index data_bytes() const { return Index{frames} * frame_bytes; }
  Index body_bytes() const { return data_bytes() + (kind.checksummed() ? 2 : 0); }
  bool is_sound() const {
    return !kind.base().empty() && rows() >= 0 && period >= 0 && frame_bytes > 0 &&
           frame_bytes % kind.element_bytes() == 0;
  }
};

/// The bytes as one number of 16-bit digits, modulo 36897.
std::uint16_t htk_checksum(std::string_view data, std::endian order) {
  std::uint32_t sum = 0;
  for (Index i = 0; i < std::ssize(data) / 2; ++i) {
    check_cancelled(i);
    std::uint16_t digit = 0;
    std::memcpy(&digit, &data[2 * i], 2);
    sum = (sum * 65536 + reordered(digit, order)) % 36897;
  }
  return static_cast<std::uint16_t>(sum);
}

void verify_htk(const Cursor& cursor, Index from, const HtkHeader& header) {
  const Index bytes = header.data_bytes();
  const auto data = cursor.array<char>(from, bytes, std::endian::native);
  require(htk_checksum({data.data(), static_cast<std::size_t>(bytes)}, header.order) ==
              cursor.array<std::uint16_t>(from + bytes, 1, header.order)[0],
          Fault::format, "it is damaged: its checksum is wrong");
}

/// x = (v + B) / A, with a scale A and a bias B for each column.
Matrix expand_htk(const Cursor& cursor, Index from, const HtkHeader& header) {
  const Index cols = header.cols();
  Matrix x(header.rows(), cols, Type::f32);
  std::vector<float> scales(cols, header.kind.base() == "irefc" ? largest_short : 1);
  std::vector<float> biases(cols, 0);
  if (header.kind.compressed()) {
    cursor.copy(from, cols, header.order, scales.data());
    cursor.copy(from + 4 * cols, cols, header.order, biases.data());
    from += 8 * cols;
  }
  const auto values = cursor.array<std::int16_t>(from, x.size(), header.order);
  for (Index r = 0; r < x.rows(); ++r) {
    check_cancelled(r);
    float* out = x.writable_row<float>(r);
    for (Index c = 0; c < cols; ++c) {
      out[c] = (static_cast<float>(values[r * cols + c]) + biases[c]) / scales[c];
    }
  }
  return x;
}

HtkKind parse_htk_kind(std::string_view name) {
  const std::string lower = lower_case(name);
  const std::size_t end = std::min(lower.find('_'), lower.size());
  const auto* base = std::find(htk_bases.begin(), htk_bases.end(), lower.substr(0, end));
  HtkKind kind{static_cast<std::uint16_t>(base - htk_bases.begin())};
  bool known = base != htk_bases.end() && !kind.integer();
  for (std::size_t at = end; known && at < lower.size(); at += 2) {
    const std::size_t bit = htk_qualifiers.find(lower[at + 1]);
    known = lower[at] == '_' && bit != std::string_view::npos;
    kind.code |= known ? 0x40U << bit : 0;
  }
  require(known, Fault::value,
          "-kind must be an HTK kind of real numbers, such as USER or MFCC_E_D_C_K, not ",
          quote(name));
  return kind;
}

/// Each column's range is spread over the 16-bit numbers.
void append_compressed_htk(std::string& out, const Matrix& x) {
  require_finite(x, "a matrix to compress", 1e30);
  std::vector<float> scales;
  std::vector<float> biases;
  for (Index c = 0; c < x.cols(); ++c) {
    check_cancelled();
    double low = x.rows() > 0 ? x.at(0, c) : 0;
    double high = low;
    for (Index r = 1; r < x.rows(); ++r) {
      low = std::min(low, x.at(r, c));
      high = std::max(high, x.at(r, c));
    }
    const double scale = high - low > 1e-30 ? 2 * largest_short / (high - low) : 1;
    scales.push_back(static_cast<float>(scale));
    biases.push_back(static_cast<float>(scales.back() * (high + low) / 2));
  }
  for (const std::vector<float>* part : {&scales, &biases}) {
    for (const float value : *part) {
      append_binary(out, value, std::endian::big);
    }
  }
  for (Index r = 0; r < x.rows(); ++r) {
    check_cancelled(r);
    for (Index c = 0; c < x.cols(); ++c) {
      const double value = std::clamp<double>(std::rint(x.at(r, c) * scales[c] - biases[c]),
                                              -largest_short, largest_short);
      append_binary(out, static_cast<std::int16_t>(value), std::endian::big);
    }
  }
}

}  // namespace

StoredMatrix scan_htk(Cursor& cursor) {
  constexpr std::endian big = std::endian::big;
  HtkHeader header{big, cursor.number<std::int32_t>(big), cursor.number<std::int32_t>(big),
                   cursor.number<std::int16_t>(big), cursor.number<HtkKind>(big)};
  // There is no magic number: only the length tells the byte order, and that this is HTK at all.
  const auto fits = [&](const HtkHeader& h) {
    return h.is_sound() && h.body_bytes() == cursor.left();
  };
  header = !fits(header) && fits(header.swapped()) ? header.swapped() : header;
  require(header.is_sound(), Fault::format, "it is not an HTK parameter file");
  const Index from = cursor.skip(static_cast<double>(header.body_bytes()));
  require(cursor.left() == 0, Fault::format, "it has ", cursor.left(),
          " bytes more than its HTK header allows");
  const double rate = header.period > 0 ? htk_ticks / header.period : 0;
  return {header.rows(), header.cols(), Type::f32, rate, [=, &cursor] {
            if (header.kind.checksummed()) {
              verify_htk(cursor, from, header);
            }
            return header.kind.element_bytes() == 2
                       ? expand_htk(cursor, from, header)
                       : cursor.matrix<float>(from, header.rows(), header.cols(), header.order);
          }};
}

void write_htk(const Matrix& x, const Path& path, std::string_view kind_name) {
  const HtkKind kind = parse_htk_kind(kind_name);
  const double period = std::rint(htk_ticks / required_rate(x, "a matrix for an HTK file"));
  const Index frames = x.rows() + (kind.compressed() ? htk_scale_rows : 0);
  require_within(period, 1, INT32_MAX, "an HTK file's period, in units of 100 ns,");
  require_within(static_cast<double>(frames), 0, INT32_MAX, "the number of an HTK file's rows");
  const int widest = INT16_MAX / kind.element_bytes();
  require_within(static_cast<double>(x.cols()), 1, widest, "the number of an HTK file's columns");
  std::string header;
  append_binary(header, static_cast<std::int32_t>(frames), std::endian::big);
  append_binary(header, static_cast<std::int32_t>(period), std::endian::big);
  append_binary(header, static_cast<std::int16_t>(x.cols() * kind.element_bytes()),
                std::endian::big);
  append_binary(header, kind.code, std::endian::big);
  std::string body;
  body.reserve(frames * x.cols() * kind.element_bytes() + 2);
  const Matrix floats = x.as(Type::f32);
  if (kind.compressed()) {
    append_compressed_htk(body, floats);
  } else {
    for (Index i = 0; i < x.size(); ++i) {
      check_cancelled(i);
      append_binary(body, floats.row<float>()[i], std::endian::big);
    }
  }
  if (kind.checksummed()) {
    append_binary(body, htk_checksum(body, std::endian::big), std::endian::big);
  }
  write_file(path, {header, body});
}

}  // namespace mess::io
