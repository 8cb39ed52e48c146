#include "io/matrices/npy.h"

#include <charconv>
#include <cmath>
#include <map>

#include "mx/arrays/shape.h"

namespace mess::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

template <class Stored>
Matrix decode(const Cursor& cursor, Index from, Index rows, Index cols, std::endian order) {
  return cursor.matrix<Stored>(from, rows, cols, order);
}

/// A sign, 5 bits of exponent and 10 of fraction.
float from_half(unsigned bits) {
  const auto exponent = static_cast<int>(bits >> 10U & 31U);
  const auto fraction = static_cast<float>(bits & 1023U);
  const float size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                     : exponent == 0 ? fraction * 0x1p-24F
                                     : std::ldexp(1024 + fraction, exponent - 25);
  return bits >> 15U != 0 ? -size : size;
}

Matrix decode_half(const Cursor& cursor, Index from, Index rows, Index cols, std::endian order) {
  Matrix result(rows, cols, Type::f32);
  const auto halves = cursor.array<std::uint16_t>(from, result.size(), order);
  std::transform(halves.data(), halves.data() + result.size(), result.writable_row<float>(),
                 from_half);
  return result;
}

using NpyDecoder = decltype(&decode_half);

NpyDecoder decoder_for(std::string_view code) {
  static const std::map<std::string_view, NpyDecoder> decoders{
      {"f2", decode_half},           {"f4", decode<float>},         {"f8", decode<double>},
      {"b1", decode<std::uint8_t>},  {"i1", decode<std::int8_t>},   {"i2", decode<std::int16_t>},
      {"i4", decode<std::int32_t>},  {"i8", decode<std::int64_t>},  {"u1", decode<std::uint8_t>},
      {"u2", decode<std::uint16_t>}, {"u4", decode<std::uint32_t>}, {"u8", decode<std::uint64_t>}};
  const auto found = decoders.find(code);
  return found == decoders.end() ? nullptr : found->second;
}

/// What follows `key` in the header's dictionary, from the first `open` to the next `close`.
std::string_view entry(std::string_view header, std::string_view key, const char* open,
                       const char* close) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t begin = header.find_first_of(open, colon);
  require(begin != std::string_view::npos, Fault::format, "its header has no ", key);
  return header.substr(begin + 1, header.find_first_of(close, begin + 1) - begin - 1);
}

std::vector<Index> parse_shape(std::string_view shape) {
  std::vector<Index> sizes;
  for (std::size_t at = 0; (at = shape.find_first_not_of(", L", at)) != std::string_view::npos;) {
    const auto parsed =
        std::from_chars(&shape[at], shape.data() + shape.size(), sizes.emplace_back());
    require(parsed.ec == std::errc() && sizes.back() >= 0, Fault::format, "its shape is damaged");
    at = parsed.ptr - shape.data();
  }
  require(sizes.size() <= 2, Fault::format, "it has ", sizes.size(),
          " dimensions, and a matrix two");
  sizes.resize(2, 1);
  return sizes;
}

std::string take_npy_header(Cursor& cursor) {
  require(cursor.accept(npy_magic), Fault::format, "it is not a .npy file");
  const int version = static_cast<unsigned char>(cursor.take(2).front());
  require(version >= 1 && version <= 3, Fault::format, "its version is ", version, ", not 1 to 3");
  return std::string(cursor.take(version == 1 ? cursor.number<std::uint16_t>(std::endian::little)
                                              : cursor.number<std::uint32_t>(std::endian::little)));
}

}  // namespace

StoredMatrix scan_npy(Cursor& cursor) {
  const std::string header = take_npy_header(cursor);
  require(entry(header, "descr", ":", "'\"").find('[') == std::string_view::npos, Fault::format,
          "it holds records, not plain numbers");
  const std::string_view type = entry(header, "descr", "'\"", "'\"");
  const NpyDecoder decoder = type.size() == 3 ? decoder_for(type.substr(1)) : nullptr;
  require(decoder != nullptr, Fault::format, "its element type ", quote(type), " is not supported");
  const std::vector<Index> shape = parse_shape(entry(header, "shape", "(", ")"));
  const Index rows = shape[0];
  const Index cols = shape[1];
  const Index from =
      cursor.skip(static_cast<double>(rows) * static_cast<double>(cols) * (type[2] - '0'));
  const std::endian order = type[0] == '<'   ? std::endian::little
                            : type[0] == '>' ? std::endian::big
                                             : std::endian::native;
  const bool by_column =
      entry(header, "fortran_order", ":", ",}").find("True") != std::string_view::npos;
  const bool single = type.ends_with("f2") || type.ends_with("f4");
  return {rows, cols, single ? Type::f32 : Type::f64, 0, [=, &cursor] {
            return by_column ? mx::transpose(decoder(cursor, from, cols, rows, order))
                             : decoder(cursor, from, rows, cols, order);
          }};
}

void write_npy(const Matrix& x, const Path& path) {
  constexpr std::size_t prefix = 10;
  constexpr std::size_t total = 128;  // NumPy aligns the data to 64 bytes
  std::string header =
      text(npy_magic, '\1', '\0', static_cast<char>(total - prefix), '\0', "{'descr': '",
           native_order, x.type() == Type::f32 ? "f4" : "f8",
           "', 'fortran_order': False, 'shape': (", x.rows(), ", ", x.cols(), "), }");
  header.resize(total, ' ');
  header.back() = '\n';
  write_file(path, {header, {x.row<char>(), static_cast<std::size_t>(x.bytes())}});
}

}  // namespace mess::io
