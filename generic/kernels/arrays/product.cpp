#include "kernels/arrays/product.h"

#include <optional>

#include "base/cancel.h"
#include "kernels/arrays/transpose.h"
#include "memory/buffer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arrays/product.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

constexpr Index depth_block = 256;  // a panel of b this deep stays in the first-level cache
constexpr Index tile_rows = 6;

/// A strip of b, `depth` rows from `first` and up to two vectors from `column`, made contiguous,
/// and the columns of a that it meets.
template <class T>
struct Panel {
  const T* a;
  Index a_row_step;
  Index a_col_step;
  const T* packed;
  Index first;
  Index depth;
  Index column;
};

/// Adds a panel's share to `tile_rows` rows of c, held in registers.
template <Index Width, class T>
HWY_INLINE void multiply_tile(const Product<T>& p, const Panel<T>& panel, Index top) {
  const hn::ScalableTag<T> d;
  constexpr Index n = lanes_of<T>;
  hn::Vec<decltype(d)> sums[tile_rows][Width];
  std::array<const T*, tile_rows> a;
  MESS_UNROLL
  for (Index r = 0; r < tile_rows; ++r) {
    a[r] = panel.a + std::min(top + r, p.rows - 1) * panel.a_row_step;
    MESS_UNROLL
    for (Index v = 0; v < Width; ++v) {
      sums[r][v] = hn::Zero(d);
    }
  }
  for (Index k = 0; k < panel.depth; ++k) {
    MESS_UNROLL
    for (Index r = 0; r < tile_rows; ++r) {
      const auto factor = hn::Set(d, a[r][k * panel.a_col_step]);
      MESS_UNROLL
      for (Index v = 0; v < Width; ++v) {
        sums[r][v] = hn::MulAdd(factor, hn::Load(d, panel.packed + (2 * k + v) * n), sums[r][v]);
      }
    }
  }
  MESS_UNROLL
  for (Index r = 0; r < tile_rows; ++r) {
    MESS_UNROLL
    for (Index v = 0; v < Width; ++v) {
      const Index room = top + r < p.rows ? p.cols - panel.column - v * n : 0;
      T* c = p.c + std::min(top + r, p.rows - 1) * p.stride + panel.column + v * n;
      store_some(
          panel.first == 0 && !p.adds ? sums[r][v] : hn::Add(sums[r][v], load_some(d, c, room)), d,
          c, room);
    }
  }
}

template <class T>
void multiply_in_tiles(const Product<T>& p) {
  const hn::ScalableTag<T> d;
  constexpr Index n = lanes_of<T>;
  Buffer<T> packed(std::min(p.depth, depth_block), 2 * n);
  // Read many times over, a wide transpose would touch a page for every step.
  const bool turns = p.a_row_step == 1 && p.a_col_step >= 128 && p.cols >= 96 && p.depth >= 64;
  constexpr Index turned_step = depth_block + 64 / sizeof(T);
  std::optional<Buffer<T>> turned;
  Index tiles = 0;
  for (Index first = 0; first < std::max<Index>(p.depth, 1); first += depth_block) {
    Panel<T> panel{p.a + first * p.a_col_step,
                   p.a_row_step,
                   p.a_col_step,
                   packed.data(),
                   first,
                   std::min(depth_block, p.depth - first),
                   0};
    if (turns) {
      T* const rows = turned.emplace(p.rows, turned_step).data();
      transpose(Transposal<T>{panel.a, panel.depth, p.rows, p.a_col_step, rows, turned_step});
      panel = {rows, turned_step, 1, panel.packed, first, panel.depth, 0};
    }
    for (Index column = 0; column < p.cols; column += 2 * n) {
      panel.column = column;
      const Index room = p.cols - column;
      for (Index k = 0; k < panel.depth; ++k) {
        for (Index at = 0; at < std::min(room, 2 * n); at += n) {
          hn::Store(load_some(d, p.b + (first + k) * p.stride + column + at, room - at), d,
                    packed.data() + 2 * k * n + at);
        }
      }
      for (Index top = std::max<Index>(column - p.reach, 0); top < p.rows; top += tile_rows) {
        check_cancelled(tiles++);
        room > n ? multiply_tile<2>(p, panel, top) : multiply_tile<1>(p, panel, top);
      }
    }
  }
}

/// Adds the share of `Depth` rows of b, from k on, to a row of padded sums.
template <Index Depth, class T>
HWY_INLINE void add_rows_of_b(const Product<T>& p, Index row, Index k, T* sums) {
  const hn::ScalableTag<T> d;
  hn::Vec<decltype(d)> factors[Depth];
  MESS_UNROLL
  for (Index j = 0; j < Depth; ++j) {
    factors[j] = hn::Set(d, p.a[row * p.a_row_step + (k + j) * p.a_col_step]);
  }
  const auto add = [&](Index column, Index size) HWY_ATTR {
    auto sum = hn::Load(d, sums + column);
    MESS_UNROLL
    for (Index j = 0; j < Depth; ++j) {
      sum = hn::MulAdd(factors[j], load_some(d, p.b + (k + j) * p.stride + column, size), sum);
    }
    hn::Store(sum, d, sums + column);
  };
  Index column = 0;
  for (; column + lanes_of<T> <= p.cols; column += lanes_of<T>) {
    add(column, lanes_of<T>);
  }
  if (column < p.cols) {
    add(column, p.cols - column);
  }
}

/// Too few rows to repay packing b read it as it lies, and add in the same order as tiles do.
template <class T>
void multiply_few_rows(const Product<T> p) {
  const Index width = round_up(p.cols, lanes_of<T>);
  Buffer<T> sums(p.rows, width);
  for (Index first = 0; first < std::max<Index>(p.depth, 1); first += depth_block) {
    check_cancelled(first / depth_block);
    std::fill_n(sums.data(), p.rows * width, T{0});
    const Index end = std::min(first + depth_block, p.depth);
    for (Index k = first; k < end; k += k + 8 <= end ? 8 : 1) {
      for (Index r = 0; r < p.rows; ++r) {
        k + 8 <= end ? add_rows_of_b<8>(p, r, k, &sums[r * width])
                     : add_rows_of_b<1>(p, r, k, &sums[r * width]);
      }
    }
    for (Index r = 0; r < p.rows; ++r) {
      T* const c = p.c + r * p.stride;
      for (Index column = 0; column < p.cols; ++column) {
        const T sum = sums[r * width + column];
        c[column] = first == 0 && !p.adds ? sum : sum + c[column];
      }
    }
  }
}

template <class T>
void multiply_all(const Product<T>& p) {
  p.rows < tile_rows ? multiply_few_rows(p) : multiply_in_tiles(p);
}

void multiply_floats(const Product<float>& product) { multiply_all(product); }
void multiply_doubles(const Product<double>& product) { multiply_all(product); }

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(multiply_floats);
HWY_EXPORT(multiply_doubles);

void multiply(const Product<float>& product) { HWY_DYNAMIC_DISPATCH(multiply_floats)(product); }
void multiply(const Product<double>& product) { HWY_DYNAMIC_DISPATCH(multiply_doubles)(product); }

}  // namespace mess::kernels
#endif
