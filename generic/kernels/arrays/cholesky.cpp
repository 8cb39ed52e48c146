#include "kernels/arrays/cholesky.h"

#include "base/cancel.h"
#include "memory/buffer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arrays/cholesky.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// One system in each lane: the rows of A, then the right-hand sides, then those of the identity.
/// Eliminating turns A into its factor L, and each other row y into the solution of L z = y.
class Tableau {
 public:
  Tableau(Index rows, Index size)
      : size_(size), cells_(Buffer<float>::zeros(rows + group, size * lanes)) {}

  HWY_INLINE Vector get(Index r, Index c) { return hn::Load(floats, cell(r, c)); }
  HWY_INLINE void set(Index r, Index c, Vector v) { hn::Store(v, floats, cell(r, c)); }
  void clear(Index first, Index count) { std::fill_n(cell(first, 0), count * size_ * lanes, 0.0F); }

  /// Fills the start of a row from `used` arrays that lie `stride` apart, or copies it to them.
  void read(Index r, Index count, const float* from, Index stride, Index used) {
    for_each_column(lane_rows(from, stride, 0, used), count,
                    [&](Index c, Vector column) HWY_ATTR { set(r, c, column); });
  }
  void write(Index r, Index count, float* to, Index stride, Index used) {
    const float* from = cell(r, 0);
    for (Index lane = 0; lane < used; ++lane) {
      for (Index c = 0; c < count; ++c) {
        to[lane * stride + c] = from[c * lanes + lane];
      }
    }
  }

  /// Calls visit(i, row i . row r) for top <= i < bottom, over the columns from start(i) up to
  /// `stop`. Since rows go in groups, each must be zero before its start.
  template <class Start, class Visit>
  HWY_INLINE void dots(Index r, Index top, Index bottom, const Start& start, Index stop,
                       const Visit& visit) {
    for (Index i = top; i < bottom; i += group) {
      Vector sums[group];
      MESS_UNROLL
      for (Vector& sum : sums) {
        sum = hn::Zero(floats);
      }
      for (Index c = start(i); c < stop; ++c) {
        const Vector shared = get(r, c);
        MESS_UNROLL
        for (Index g = 0; g < group; ++g) {
          sums[g] = hn::MulAdd(shared, get(i + g, c), sums[g]);
        }
      }
      MESS_UNROLL
      for (Index g = 0; g < group; ++g) {
        if (i + g < bottom) {
          visit(i + g, sums[g]);
        }
      }
    }
  }

 private:
  static constexpr Index group = 4;

  HWY_INLINE float* cell(Index r, Index c) { return cells_.data() + (r * size_ + c) * lanes; }

  Index size_;
  Buffer<float> cells_;
};

/// Leaves the reciprocals of L's diagonal in its place.
void eliminate(Tableau& t, const SymmetricSystems& s) {
  const Index identity = s.size + s.sides;
  const Vector ridge = hn::Set(floats, s.ridge);
  const auto start = [&](Index i) { return std::max<Index>(i - identity, 0); };
  for (Index j = 0; j < s.size; ++j) {
    if (j % 64 == 63) {
      check_cancelled();
    }
    // What is left of the diagonal is never taken as less than its own rounding error.
    const Vector least = hn::Mul(t.get(j, j), hn::Set(floats, 1e-6F));
    Vector scale = hn::Set(floats, 1.0F);
    if (s.invert) {
      t.set(identity + j, j, scale);
    }
    t.dots(j, j, identity + (s.invert ? j + 1 : 0), start, j, [&](Index i, Vector sum) HWY_ATTR {
      const Vector left = hn::Sub(t.get(i, j), sum);
      if (i == j) {
        scale = hn::Div(scale, hn::Sqrt(hn::Add(greater(left, least), ridge)));
      }
      t.set(i, j, i == j ? scale : hn::Mul(left, scale));
    });
  }
}

/// Turns a row z into the solution of L' x = z.
void substitute_back(Tableau& t, Index row, Index size) {
  for (Index j = size - 1; j >= 0; --j) {
    const Vector x = hn::Mul(t.get(row, j), t.get(j, j));
    t.set(row, j, x);
    for (Index c = 0; c < j; ++c) {
      t.set(row, c, hn::NegMulAdd(x, t.get(j, c), t.get(row, c)));
    }
  }
}

void solve_systems(const SymmetricSystems& s) {
  const Index identity = s.size + s.sides;
  const Index packed = triangle(s.size);
  const Index block = s.sides * s.size;
  Tableau t(identity + (s.invert ? s.size : 0), s.size);
  for (Index first = 0; first < s.count; first += lanes) {
    const Index used = std::min(lanes, s.count - first);
    float* const triangles = s.triangles + first * packed;
    float* const vectors = s.vectors + first * block;
    for (Index i = 0; i < s.size; ++i) {
      t.read(i, i + 1, triangles + triangle(i), packed, used);
    }
    for (Index i = 0; i < s.sides; ++i) {
      t.read(s.size + i, s.size, vectors + i * s.size, block, used);
    }
    t.clear(identity, s.invert ? s.size : 0);
    eliminate(t, s);
    for (Index i = 0; i < s.sides; ++i) {
      substitute_back(t, s.size + i, s.size);
      t.write(s.size + i, s.size, vectors + i * s.size, block, used);
    }
    // The identity's rows now hold the columns of the inverse of L, whose products are wanted.
    for (Index i = 0; s.invert && i < s.size; ++i) {
      t.dots(
          identity + i, identity, identity + i + 1, [&](Index /*row*/) { return i; }, s.size,
          [&](Index row, Vector sum) HWY_ATTR { t.set(i, row - identity, sum); });
      t.write(i, i + 1, triangles + triangle(i), packed, used);
    }
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(solve_systems);

void solve(const SymmetricSystems& systems) { HWY_DYNAMIC_DISPATCH(solve_systems)(systems); }

}  // namespace mess::kernels
#endif
