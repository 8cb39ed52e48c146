// Form's commands for modulation spectra and parallel recordings.
#include "form/temporal/modulation.h"
#include "form/channels/align.h"
#include "form/tables.h"

namespace mess::tcl {
namespace {

template <class S>
Options<S> welch_options() {
  return {{"-window", &form::WelchOptions::window, "seconds in each Hamming window"},
          {"-overlap", &form::WelchOptions::overlap, "the fraction that neighbours share"}};
}

}  // namespace

void add_modulation_commands(Table& table) {
  using form::AnovaOptions, form::ModulationOptions;
  table.add("modulation trajectories", "The modulation spectrum of each column, by Welch's method.",
            form::modulation_spectrum,
            with(welch_options<ModulationOptions>(),
                 {{"-mean", &ModulationOptions::mean, "which average is removed first"}}));
  table.add("anova groups", "A dict of the handset, speech and total variation of parallel data.",
            form::modulation_anova,
            with(welch_options<AnovaOptions>(),
                 {{"-texts", &AnovaOptions::texts, "a label for what is said in each group"}}));
  const Options<form::AlignOptions> alignment{
      {"-within", &form::AlignOptions::within, "the largest delay to consider, in seconds"}};
  table.batch("-each", "delay reference audio", "The seconds by which the audio is later.",
              form::delay, alignment);
  table.add("align recordings", "Recordings of one utterance, cut to the stretch they share.",
            form::align, alignment);
}

}  // namespace mess::tcl
