#include "det/norm_commands.h"

#include "det/scores/norms.h"

namespace mess::tcl {

void add_norm_commands(Table& table) {
  const Options<det::NormOptions> cohort{
      {"-top", &det::NormOptions::top, "only this many of each cohort's highest scores count"},
      {"-prior", &det::NormOptions::prior, "each cohort also has this many scores around 0"},
      {"-spread", &det::NormOptions::spread, "their standard deviation"}};
  table.map("znorm scores z", "Tests x models, standardised by z, which is cohort x models.",
            det::z_norm, cohort);
  table.map("tnorm scores t", "Tests x models, standardised by t, which is tests x cohort.",
            det::t_norm, cohort);
  table.map("snorm scores z t", "The mean of Z-norm and T-norm.", det::s_norm, cohort);
  table.map("ztnorm scores z t both", "Z-norm and then T-norm; both is cohort x cohort.",
            det::zt_norm, cohort);
  table.map("hnorm scores z handsets cohortHandsets",
            "Z-norm of each test by the rows of z with its handset.", det::h_norm, cohort);
}

}  // namespace mess::tcl
