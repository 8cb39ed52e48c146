#include "mx/arrays/slice.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "memory/buffer.h"
#include "memory/machine.h"
#include "mx/arrays/row_loops.h"

namespace mess::mx {
namespace {

struct Run {
  Index first;
  Index count;
  Index step;
};

/// A selection among `size` rows or columns: one run, or else a list.
class Positions {
 public:
  Positions(const Selection& selection, Index size, const char* noun) : size_(size), noun_(noun) {
    if (const Matrix* positions = std::get_if<Matrix>(&selection)) {
      read_matrix(*positions);
    } else {
      read_words(std::get<std::string>(selection));
    }
  }

  /// Where the mask is not zero.
  explicit Positions(const Matrix& mask) : size_(mask.size()), list_(mask.size()) {
    Index* const list = list_->data();
    Index count = 0;
    with_type(mask.type(), [&]<class T>() {
      for (Index i = 0; i < mask.size(); ++i) {
        list[count] = i;
        count += static_cast<Index>(mask.row<T>()[i] != 0);
      }
    });
    run_.count = count;
  }

  /// All of them.
  explicit Positions(Index size) : size_(size), run_{0, size, 1} {}

  Index count() const { return run_.count; }
  Index first() const { return run_.first; }
  /// The distance between the positions if they are one range, or else 1.
  Index step() const { return std::abs(run_.step); }
  bool lie_together() const { return !list_ && (run_.step == 1 || run_.count == 1); }
  bool are_all() const { return lie_together() && run_.count == size_; }

  Index operator[](Index i) const { return list_ ? (*list_)[i] : run_.first + i * run_.step; }

 private:
  static Index whole_number(std::string_view digits, std::string_view word) {
    Index value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size() ||
        std::abs(static_cast<double>(value)) > 1e15) {
      fail(Fault::args, "bad index ", quote(word),
           ": must be like 3, end, end-1 or first:last:step, counting from 0");
    }
    return value;
  }

  Index index(std::string_view word) const {
    const std::size_t sign = word.find_first_of("+-");
    const std::string_view base = word.substr(0, sign);
    const Index offset = base == word ? 0 : whole_number(word.substr(sign + 1), word);
    return (base == "end" ? size_ - 1 : whole_number(base, word)) +
           (base != word && word[sign] == '-' ? -offset : offset);
  }

  [[noreturn]] void reject(double position) const {
    fail(Fault::shape, "there is no ", noun_, " ", position, " among ", size_);
  }

  Index existing(Index position) const {
    if (position < 0 || position >= size_) {
      reject(static_cast<double>(position));
    }
    return position;
  }

  void read_matrix(const Matrix& positions) {
    if (!positions.is_vector() && positions.size() > 0) {
      fail(Fault::shape, "positions must be one row or one column, not ", positions.shape());
    }
    run_.count = positions.size();
    Index* const list = list_.emplace(run_.count).data();
    for (Index i = 0; i < run_.count; ++i) {
      const double position = positions.at(0, i);
      if (!is_position(position, size_)) {
        reject(position);
      }
      list[i] = static_cast<Index>(position);
    }
  }

  void read_words(std::string_view words) {
    const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    const auto for_each_run = [&](const auto& visit) {
      for (const auto* at = words.begin();
           (at = std::find_if_not(at, words.end(), is_space)) != words.end();) {
        const std::string_view word(at, std::find_if(at, words.end(), is_space));
        visit(word.find(':') != std::string_view::npos ? range(word)
                                                       : Run{existing(index(word)), 1, 1});
        at = word.end();
      }
    };
    Index runs = 0;
    Index count = 0;
    for_each_run([&](const Run& run) {
      run_ = run;
      ++runs;
      count += run.count;
    });
    if (runs > 1) {
      run_ = {0, count, 1};
      Index* next = list_.emplace(count).data();
      for_each_run([&](const Run& run) {
        for (Index i = 0; i < run.count; ++i) {
          *next++ = run.first + i * run.step;
        }
      });
    }
  }

  Run range(std::string_view word) const {
    const std::string_view from = word.substr(0, word.find(':'));
    const std::string_view rest = word.substr(from.size() + 1);
    const std::string_view to = rest.substr(0, rest.find(':'));
    const Index step = to == rest ? 1 : whole_number(rest.substr(to.size() + 1), word);
    if (step == 0) {
      fail(Fault::value, "the step of ", quote(word), " must not be 0");
    }
    const std::string_view lower = step > 0 ? from : to;
    const std::string_view upper = step > 0 ? to : from;
    const Index low = lower.empty() ? 0 : std::max<Index>(index(lower), 0);
    const Index high = upper.empty() ? size_ - 1 : std::min(index(upper), size_ - 1);
    const Index count = high < low ? 0 : (high - low) / std::abs(step) + 1;
    return {count == 0 ? 0 : step > 0 ? low : high, count, step};
  }

  Index size_;
  const char* noun_ = "";
  Run run_{0, 0, 1};
  std::optional<Buffer<Index>> list_;
};

/// Copies between a slice of a whole, which is `width` wide, and the part that holds just that
/// slice: to whichever of the two is not constant.
template <class Whole, class Part>
void exchange(Whole* whole, Index width, const Positions& rows, const Positions& cols, Part* part) {
  const auto directed = [](auto of_whole, auto of_part) {
    if constexpr (std::is_const_v<Whole>) {
      return std::pair(of_whole, of_part);
    } else {
      return std::pair(of_part, of_whole);
    }
  };
  const Index count = cols.count();
  if (rows.lie_together() && cols.are_all()) {
    const auto ends = directed(whole + rows.first() * width, part);
    std::copy_n(ends.first, rows.count() * width, ends.second);
    return;
  }
  for_each_row(rows.count(), count, [&](Index r) {
    for (Index c = 0; c < count; ++c) {
      const auto ends = directed(whole + rows[r] * width + cols[c], part + r * count + c);
      *ends.second = *ends.first;
    }
  });
}

Matrix sliced(const Matrix& x, const Positions& rows, const Positions& cols) {
  Matrix result(rows.count(), cols.count(), x.type(), x.rate() / static_cast<double>(rows.step()));
  with_type(x.type(), [&]<class T>() {
    exchange(x.row<T>(), x.cols(), rows, cols, result.writable_row<T>());
  });
  return result;
}

}  // namespace

Matrix slice(const Matrix& x, const SliceOptions& options) {
  const Positions rows(options.rows, x.rows(), "row");
  return sliced(x, rows, Positions(options.cols, x.cols(), "column"));
}

Matrix replace(const Matrix& x, const Value& part, const SliceOptions& options) {
  const Positions rows(options.rows, x.rows(), "row");
  const Positions cols(options.cols, x.cols(), "column");
  const Type type = promoted(x.type(), layout_of(part).type);
  const Matrix values = broadcast(part, {rows.count(), cols.count(), type});
  Matrix result = broadcast(x, {x.rows(), x.cols(), type, x.rate()});
  with_type(type, [&]<class T>() {
    exchange(result.writable_row<T>(), x.cols(), rows, cols, values.row<T>());
  });
  return result;
}

double element(const Matrix& x, const std::string& row, const std::string& col) {
  const Matrix one = slice(x, {row, col});
  require(one.size() == 1, Fault::shape, "the indices name ", one.size(), " elements, not one");
  return one.at(0, 0);
}

Matrix find(const Matrix& mask) {
  const Positions marked(mask);
  return tabulate(marked.count(), 1,
                  [&](Index i, Index /*c*/) { return static_cast<double>(marked[i]); });
}

Matrix select(const Matrix& x, const Matrix& mask) {
  if (mask.rows() == x.rows()) {
    common_rate(x.rate(), mask.rate());
  }
  if (mask.rows() == x.rows() && mask.cols() == 1) {
    return sliced(x, Positions(mask), Positions(x.cols()));
  }
  if (mask.cols() == x.cols() && mask.rows() == 1) {
    return sliced(x, Positions(x.rows()), Positions(mask));
  }
  if (mask.rows() != x.rows() || mask.cols() != x.cols()) {
    fail(Fault::shape, "a mask of ", mask.shape(), " does not fit ", x.shape());
  }
  return sliced(x.reshaped(x.size(), 1), Positions(mask), Positions(Index{1}));
}

Matrix reshape(const Matrix& x, Index rows, Index cols) {
  const auto side = [&](Index own, Index other) {
    return own == -1 && other > 0 && x.size() % other == 0 ? x.size() / other : own;
  };
  return x.reshaped(side(rows, cols), side(cols, rows));
}

Matrix tile(const Matrix& x, Index down, Index across) {
  const auto times = [](Index size, Index copies) {
    require(copies >= 0, Fault::shape, "the number of copies must not be negative: ", copies);
    require_allocatable(static_cast<double>(std::max<Index>(size, 1)) *
                        static_cast<double>(copies));
    return size * copies;
  };
  Matrix result(times(x.rows(), down), times(x.cols(), across), x.type(), x.rate());
  with_type(x.type(), [&]<class T>() {
    T* const band = result.writable_row<T>();
    const Index size = x.rows() * result.cols();
    for_each_row(result.size() > 0 ? across : 0, x.size(), [&](Index copy) {
      copy_rows(x.rows(), x.cols(), strided(x.row<T>(), x.cols()),
                strided(band + copy * x.cols(), result.cols()));
    });
    if (down > 1) {
      copy_rows(down - 1, size, strided(band, 0), strided(band + size, size));
    }
  });
  return result;
}

}  // namespace mess::mx
