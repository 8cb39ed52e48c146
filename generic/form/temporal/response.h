// Frequency responses of the filters that `filter` and `iir` apply.
#pragma once

#include <complex>
#include <optional>
#include <span>

#include "data/matrix.h"

namespace mess::form {

/// The sum over k of h[k] exp(-2 pi i f k) at each frequency f, in cycles a row.
std::vector<std::complex<double>> transfer(std::span<const double> h,
                                           std::span<const double> cycles);

enum class ResponsePart { gain, db, phase };
inline std::vector<std::string> names_of(ResponsePart /*part*/) { return {"gain", "db", "phase"}; }

struct ResponseOptions {
  ResponsePart part = ResponsePart::gain;
  Index points = 501;                     ///< evenly spaced from 0 Hz to half the rate
  std::optional<std::vector<double>> at;  ///< Hz, in place of those
  std::optional<double> rate;             ///< if not the taps' own, or else 100
};

/// A row for each frequency: Hz, and then a column for each filter. With feedback the filter is
/// causal, as in `iir`; without, it is centred, as in `filter`.
Matrix response(const Matrix& taps, const std::optional<Matrix>& feedback,
                const ResponseOptions& options);

}  // namespace mess::form
