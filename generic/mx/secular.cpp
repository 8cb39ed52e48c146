#include "mx/secular.h"

#include <Eigen/Core>
#include <cmath>

#include "base/cancel.h"
#include "base/parallel.h"
#include "mx/axis.h"

namespace mess::mx {
namespace {

using Row = Eigen::Map<Eigen::ArrayXd>;
using Numbers = Eigen::Map<const Eigen::ArrayXd>;

/// The eigenvalues are the roots of f(x) = 1 / weight + the sum of z^2 / (pole - x), which rises
/// from each pole to the next.
class SecularEquation {
 public:
  SecularEquation(const Numbers& poles, const Numbers& z, double weight)
      : poles_(poles), z_(z), weight_(weight) {}

  /// Returns the root after pole j, and gives every pole less that root. The root is measured from
  /// the nearer pole, so that the smallest differences keep their digits.
  double root(Index j, Row gaps) const {
    const bool is_last = j + 1 == poles_.size();
    const double width = is_last ? 2 * weight_ * z_.square().sum() : poles_[j + 1] - poles_[j];
    Value f = at(j, poles_[j], width / 2, gaps);
    const bool from_left = is_last || f.total >= 0;
    const double origin = poles_[from_left ? j : j + 1];
    const double left = from_left ? 0 : -width;
    const double right = left + width;
    double low = left;
    double high = right;
    double x = left + width / 2;
    for (int steps = 0; std::abs(f.total) > f.doubt + 0x1p-53 * std::abs(x) * (f.left + f.right);
         ++steps) {
      require(steps < 500, Fault::value, "the factorisation did not converge");
      (f.total < 0 ? low : high) = x;
      const double guess = modelled_root(f, left - x, right - x, left, right, is_last);
      const double next = guess > low && guess < high ? guess : (low + high) / 2;
      if (next == low || next == high) {
        break;
      }
      x = next;
      f = at(j, origin, x, gaps);
    }
    gaps = (poles_ - origin) - x;
    return origin + x;
  }

 private:
  struct Value {
    double total;
    double doubt;  ///< its rounding error
    double left;   ///< the slope of the terms of the poles up to j
    double right;  ///< and of the rest
  };

  Value at(Index j, double origin, double x, Row& room) const {
    const Index rest = poles_.size() - j - 1;
    room = z_ / ((poles_ - origin) - x);
    const double below = (room * z_).head(j + 1).sum();
    const double above = (room * z_).tail(rest).sum();
    return {1 / weight_ + below + above, 0x1p-51 * (1 / weight_ - below + above),
            room.head(j + 1).square().sum(), room.tail(rest).square().sum()};
  }

  /// The root of c + a / (left - x) + b / (right - x), which has the value and both slopes of f.
  /// One of the two poles is at zero.
  static double modelled_root(const Value& f, double to_left, double to_right, double left,
                              double right, bool is_last) {
    const double a = to_left * to_left * f.left;
    const double b = to_right * to_right * f.right;
    const double c = f.total - to_left * f.left - to_right * f.right;
    if (is_last) {
      return a / c;
    }
    const double linear = c * (left + right) + a + b;
    const double constant = a * right + b * left;
    const double spread = std::sqrt(std::abs(linear * linear - 4 * c * constant));
    return linear > 0 ? 2 * constant / (linear + spread) : (linear - spread) / (2 * c);
  }

  Numbers poles_;
  Numbers z_;
  double weight_;
};

}  // namespace

Eigenpairs rank_one_eigenpairs(const std::vector<double>& poles, const std::vector<double>& z,
                               double weight) {
  const Index n = std::ssize(poles);
  const Numbers d(poles.data(), n);
  const Numbers given(z.data(), n);
  Eigenpairs system{std::vector<double>(n), Matrix(n, n, Type::f64)};
  const auto for_each_row = [&](const auto& body) {
    parallel_blocks(n, lines_per_task(n), [&](Index first, Index count) {
      for (Index j = first; j < first + count; ++j) {
        body(j, Row(system.vectors.writable_row<double>(j), n));
      }
    });
  };
  const SecularEquation equation(d, given, weight);
  for_each_row([&](Index j, const Row& gaps) { system.values[j] = equation.root(j, gaps); });

  // The vectors are orthogonal only if they come from the z for which these roots are exact. Its
  // squares are the products of (pole - root) over those of (pole - other pole).
  Eigen::ArrayXd exact = Eigen::ArrayXd::Ones(n);
  Eigen::ArrayXd apart(n);
  for (Index j = 0; j < n; ++j) {
    check_cancelled(j);
    apart = d - d[j];
    apart[j] = 1;
    exact *= Numbers(system.vectors.row<double>(j), n) / apart;
  }
  exact = exact.abs().sqrt() * given.sign();
  for_each_row([&](Index /*j*/, Row row) {
    row = exact / row;
    row *= 1 / row.matrix().norm();
  });
  return system;
}

}  // namespace mess::mx
