// Recursive filtering of trajectories: down each column, keeping the element type.
#pragma once

#include "data/matrix.h"

namespace mess::form {

/// What came before the first row: that row for ever, or zeros.
enum class Start { steady, zero };
inline std::vector<std::string> names_of(Start /*start*/) { return {"steady", "zero"}; }

struct IirOptions {
  Start start = Start::steady;
};

/// a[0] y[t] = sum of b[k] x[t - k] over k >= 0, less the sum of a[k] y[t - k] over k > 0. Each of
/// b and a is one filter, or a column for each band. The state is double.
Matrix iir(const Matrix& x, const Matrix& b, const Matrix& a, const IirOptions& options);

/// Where a filter has got to; empty before its first row.
struct IirState {
  Matrix first_row;
  std::vector<double> delays;

  Index bytes() const { return first_row.bytes() + std::ssize(delays) * Index{sizeof(double)}; }
};

/// The same for further rows, of the same width, of the input that left this state.
Matrix resume_iir(IirState& state, const Matrix& x, const Matrix& b, const Matrix& a,
                  const IirOptions& options);

struct RastaOptions {
  double pole = 0.94;
};

/// y[t] = pole y[t-1] + 0.2 x[t] + 0.1 x[t-1] - 0.1 x[t-3] - 0.2 x[t-4], started as if the first
/// row had always been there.
Matrix rasta(const Matrix& x, const RastaOptions& options);
Matrix resume_rasta(IirState& state, const Matrix& x, const RastaOptions& options);

}  // namespace mess::form
