#include "io/matrices/kaldi_compression.h"

#include <cmath>
#include <limits>

#include "base/cancel.h"
#include "mx/arrays/shape.h"

namespace mess::io {
namespace {

constexpr std::endian cm_order = std::endian::little;
constexpr std::array<int, 4> quartile_bytes{0, 64, 192, 255};
using Quartiles = std::array<float, 4>;

float from_step(float least, float range, std::uint16_t step) {
  return least + range * (1 / 65535.0F) * static_cast<float>(step);
}

int to_step(float least, float range, float value) {
  return static_cast<int>(std::clamp(std::rint((value - least) / range * 65535), 0.0F, 65535.0F));
}

/// What each byte stands for: straight lines through the quartiles.
std::array<float, 256> byte_values(const Quartiles& quartiles) {
  std::array<float, 256> values{quartiles[0]};
  for (std::size_t q = 0; q < 3; ++q) {
    const int steps = quartile_bytes[q + 1] - quartile_bytes[q];
    const float rise = quartiles[q + 1] - quartiles[q];
    for (int i = 1; i <= steps; ++i) {
      values[quartile_bytes[q] + i] =
          static_cast<float>(quartiles[q] + rise * static_cast<float>(i) * (1.0 / steps));
    }
  }
  return values;
}

char to_byte(const Quartiles& quartiles, float value) {
  const std::size_t q = value < quartiles[1] ? 0 : value < quartiles[2] ? 1 : 2;
  const float rise = quartiles[q + 1] - quartiles[q];
  const float share = rise > 0 ? std::clamp((value - quartiles[q]) / rise, 0.0F, 1.0F) : 0;
  const auto steps = static_cast<float>(quartile_bytes[q + 1] - quartile_bytes[q]);
  return static_cast<char>(quartile_bytes[q] + static_cast<int>(std::rint(share * steps)));
}

void append_columns(std::string& out, const Matrix& x, float least, float range) {
  const Matrix columns = mx::transpose(x);
  const Index rows = x.rows();
  std::string bytes;
  for (Index c = 0; c < x.cols(); ++c) {
    check_cancelled();
    const float* column = columns.row<float>(c);
    std::vector<float> ranked(column, column + rows);
    const std::array<Index, 4> ranks{0, rows / 4, 3 * (rows / 4), rows - 1};
    Quartiles quartiles{};
    for (int q = 0, step = -1; q < 4; ++q) {
      std::nth_element(ranked.begin() + (q == 0 ? 0 : ranks[q - 1]), ranked.begin() + ranks[q],
                       ranked.end());
      step = std::clamp(to_step(least, range, ranked[ranks[q]]), step + 1, 65532 + q);
      append_binary(out, static_cast<std::uint16_t>(step), cm_order);
      quartiles[q] = from_step(least, range, step);
    }
    std::transform(column, column + rows, std::back_inserter(bytes),
                   [&](float value) { return to_byte(quartiles, value); });
  }
  out += bytes;
}

}  // namespace

KaldiCompressed::KaldiCompressed(Cursor& cursor, std::string_view token)
    : coding_(token.back()),
      least_(cursor.number<float>(cm_order)),
      range_(cursor.number<float>(cm_order)),
      rows_(cursor.number<std::int32_t>(cm_order)),
      cols_(cursor.number<std::int32_t>(cm_order)) {
  require(rows_ >= 0 && cols_ >= 0, Fault::format, "a size is negative");
  const Index column_bytes = coding_ == 'M' ? 8 + rows_ : coding_ == '2' ? 2 * rows_ : rows_;
  data_ = cursor.skip(static_cast<double>(column_bytes) * static_cast<double>(cols_));
  if (cols_ == 0) {  // Kaldi gives an empty matrix a longer header
    cursor.accept({"\0\0\0\0", 4});
  }
}

Matrix KaldiCompressed::expand(const Cursor& cursor, Index first_row, Index count) const {
  return coding_ == 'M'   ? expand_columns(cursor, first_row, count)
         : coding_ == '2' ? expand_steps<std::uint16_t>(cursor, first_row, count)
                          : expand_steps<std::uint8_t>(cursor, first_row, count);
}

template <class Step>
Matrix KaldiCompressed::expand_steps(const Cursor& cursor, Index first_row, Index count) const {
  Matrix x(count, cols_, Type::f32);
  const auto steps =
      cursor.array<Step>(data_ + first_row * cols_ * Index{sizeof(Step)}, x.size(), cm_order);
  const auto size = static_cast<float>(range_ * (1.0 / std::numeric_limits<Step>::max()));
  std::transform(
      steps.data(), steps.data() + x.size(), x.writable_row<float>(),
      [least = least_, size](Step step) { return least + static_cast<float>(step) * size; });
  return x;
}

Matrix KaldiCompressed::expand_columns(const Cursor& cursor, Index first_row, Index count) const {
  Matrix columns(cols_, count, Type::f32);
  if (cols_ == 0) {
    return columns.reshaped(count, 0);
  }
  const auto steps = cursor.array<std::uint16_t>(data_, 4 * cols_, cm_order);
  const Index from = data_ + 8 * cols_ + first_row;
  // One read serves all columns, unless the rows are a small part of a long recording.
  const Index stride = rows_ - count > 4096 ? count : rows_;
  Buffer<std::uint8_t> bytes(cols_, stride);
  if (stride == rows_) {
    cursor.copy(from, (cols_ - 1) * rows_ + count, cm_order, bytes.data());
  }
  for (Index c = 0; c < cols_; ++c) {
    check_cancelled(c);
    std::uint8_t* column = bytes.data() + c * stride;
    if (stride != rows_) {
      cursor.copy(from + c * rows_, count, cm_order, column);
    }
    Quartiles quartiles{};
    std::transform(&steps[4 * c], &steps[4 * c] + 4, quartiles.begin(),
                   [&](std::uint16_t step) { return from_step(least_, range_, step); });
    const std::array<float, 256> values = byte_values(quartiles);
    std::transform(column, column + count, columns.writable_row<float>(c),
                   [&](std::uint8_t byte) { return values[byte]; });
  }
  return mx::transpose(columns);
}

void append_kaldi_compressed(std::string& out, const Matrix& x) {
  require_finite(x, "a matrix to compress", 1e37);
  const Matrix floats = x.as(Type::f32);
  const std::span<const float> values(floats.row<float>(), floats.size());
  const auto ends = std::minmax_element(values.begin(), values.end());
  const float least = *ends.first;
  const float range = *ends.second > least ? *ends.second - least : 1;
  const bool by_column = x.rows() > 8;
  out += by_column ? "CM " : "CM2 ";
  append_binary(out, least, cm_order);
  append_binary(out, range, cm_order);
  append_binary(out, static_cast<std::int32_t>(x.rows()), cm_order);
  append_binary(out, static_cast<std::int32_t>(x.cols()), cm_order);
  if (by_column) {
    append_columns(out, floats, least, range);
    return;
  }
  for (const float value : values) {
    append_binary(out, static_cast<std::uint16_t>(to_step(least, range, value)), cm_order);
  }
}

}  // namespace mess::io
