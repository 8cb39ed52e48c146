#include "mx/arrays/format.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace mess::mx {
namespace {

constexpr Index gap = -1;

/// The positions to show, with a gap if it stands for several.
std::vector<Index> shown(Index size, Index edge) {
  std::vector<Index> positions;
  for (Index i = 0; i < size; ++i) {
    const bool skips = i == edge && size > 2 * edge + 1;
    positions.push_back(skips ? gap : i);
    i = skips ? size - edge - 1 : i;
  }
  return positions;
}

std::string number(double value, Index digits) {
  if (!std::isfinite(value)) {
    return std::isnan(value) ? "NaN" : value > 0 ? "Inf" : "-Inf";
  }
  std::array<char, 32> letters{};
  return {letters.data(), std::to_chars(letters.data(), letters.data() + letters.size(), value,
                                        std::chars_format::general, static_cast<int>(digits))
                              .ptr};
}

}  // namespace

std::string format(const Matrix& x, const FormatOptions& options) {
  require_within(static_cast<double>(options.digits), 1, 17, "-digits");
  require_within(static_cast<double>(options.edge), 1, 1000, "-edge");
  const std::vector<Index> rows = shown(x.size() > 0 ? x.rows() : 0, options.edge);
  std::vector<std::string> lines(rows.size());
  for (const Index c : shown(x.cols(), options.edge)) {
    std::vector<std::string> cells;
    std::size_t width = 0;
    for (const Index r : rows) {
      cells.push_back(r == gap || c == gap ? "..." : number(x.at(r, c), options.digits));
      width = std::max(width, cells.back().size());
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines[i].append(width + 2 - cells[i].size(), ' ').append(cells[i]);
    }
  }
  std::string result = text(x.shape(), ' ', names_of(x.type())[static_cast<std::size_t>(x.type())],
                            x.rate() > 0 ? text(" at ", x.rate(), " Hz") : "");
  for (const std::string& line : lines) {
    result += '\n' + line;
  }
  return result;
}

}  // namespace mess::mx
