// Seeded random matrices.
#pragma once

#include "mx/arrays/make.h"

namespace mess::mx {

enum class Distribution { uniform, normal };
inline std::vector<std::string> names_of(Distribution /*which*/) { return {"uniform", "normal"}; }

struct RandomOptions : MakeOptions {
  Distribution distribution = Distribution::uniform;
  Index seed = 1;
};
/// Uniform on [0, 1), or standard normal. Element i, row after row, depends on i and the seed
/// alone.
Matrix random(Index rows, Index cols, const RandomOptions& options);

}  // namespace mess::mx
