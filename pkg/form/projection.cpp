#include "form/analysis/projection.h"

#include "form/tables.h"

namespace mess::tcl {

void add_projection_commands(Table& table) {
  using form::ProjectionOptions;
  const Options<ProjectionOptions> options{
      {"-gamma", &ProjectionOptions::gamma, "the warping, in Hz: 700 is the mel scale"},
      {"-count", &ProjectionOptions::count, "the number of coefficients"},
      {"-high", &ProjectionOptions::high, "the highest frequency, in Hz"},
      {"-rate", &ProjectionOptions::rate, "the audio's sample rate"}};
  table.add("basis bins", "The warped cosines of Vergin et al., a column for each coefficient.",
            form::projection_basis, options);
  table.map("project spectrum", "A log power spectrum projected on those warped cosines.",
            form::project, options);
}

}  // namespace mess::tcl
