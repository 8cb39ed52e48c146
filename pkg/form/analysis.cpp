// Form's short-term analyses.
#include "form/analysis/fbank.h"
#include "form/analysis/prediction.h"
#include "form/analysis/resynthesis.h"
#include "form/streams/commands.h"
#include "form/tables.h"

namespace mess::tcl {
namespace {

using form::AnalysisOptions, form::BandOptions, form::CepstrumOptions, form::LpcOptions;
using form::PlpOptions, form::StyledFrames;

constexpr form::Conventions thesis;
constexpr const char* style_help = "whose conventions give the other defaults";
constexpr const char* log_help = "give natural logs";

/// An option whose default depends on the style. Help shows the usual one.
template <class Struct, class T, class Owner>
Option<Struct> styled(const char* flag, std::optional<T> Owner::*field, T usual,
                      const char* meaning) {
  Option<Struct> option(flag, field, meaning);
  option.fallback = shown(usual);
  return option;
}

template <class S>
Options<S> framing_options() {
  return {{"-style", &StyledFrames::style, style_help},
          styled<S>("-window", &StyledFrames::window, thesis.frames.window, "seconds in a frame"),
          styled<S>("-shift", &StyledFrames::shift, thesis.frames.shift, "seconds between frames")};
}

template <class S>
Options<S> analysis_options(const form::Conventions& usual = thesis) {
  return with(
      framing_options<S>(),
      {styled<S>("-demean", &AnalysisOptions::demean, usual.demean, "remove each frame's mean"),
       styled<S>("-preemphasis", &AnalysisOptions::preemphasis, usual.preemphasis,
                 "a in s[n] - a s[n-1]"),
       styled<S>("-taper", &AnalysisOptions::taper, usual.taper, "the window function"),
       styled<S>("-floor", &AnalysisOptions::floor, usual.floor, "the least energy")});
}

template <class S>
Options<S> band_options(const form::Conventions& usual = thesis) {
  return {styled<S>("-warp", &BandOptions::warp, usual.warp,
                    "the axis on which bands are evenly spaced"),
          styled<S>("-shape", &BandOptions::shape, usual.shape, "the weights of a band"),
          styled<S>("-power", &BandOptions::power, usual.power, "sum powers, and not magnitudes"),
          {"-bands", &BandOptions::bands, "exactly this many bands, between -low and -high"},
          {"-divisions", &BandOptions::divisions,
           "or else the steps between centres from 0 to 4000 Hz"},
          styled<S>("-low", &BandOptions::low, usual.low, "the lower limit, in Hz"),
          styled<S>("-high", &BandOptions::high, usual.high, "the upper limit, in Hz")};
}

template <class S>
Options<S> coefficient_options(const form::Conventions& usual = thesis) {
  return {{"-count", &CepstrumOptions::count, "cepstral coefficients, c0 among them"},
          styled<S>("-lifter", &CepstrumOptions::lifter, usual.lifter,
                    "L in 1 + L/2 sin(pi n/L), or 0"),
          styled<S>("-energy", &CepstrumOptions::energy, usual.energy,
                    "the log energy in place of c0")};
}

template <class S>
Options<S> cepstrum_options(const form::Conventions& usual = thesis) {
  return with(analysis_options<S>(usual), coefficient_options<S>(usual));
}

template <class S>
Options<S> prediction_options(kernels::Coefficients output,
                              const form::Conventions& usual = thesis) {
  return with(cepstrum_options<S>(usual),
              {{"-order", &LpcOptions::order, "the number of poles"},
               styled<S>("-output", &LpcOptions::output, output, "what follows c0")});
}

/// An analysis and its stream, which share their options.
template <class S, Matrix (*Analyse)(const Matrix&, const S&),
          form::Stream (*Open)(double, const S&) = form::frames_stream<S, Analyse>>
void add_analysis(Table& table, const char* verb, const char* summary, const Options<S>& options) {
  table.stage(text(verb, " audio").c_str(), summary, Analyse, options);
  table.traits().analysis = verb;
  table.add(text("stream:", verb, " -rate hz").c_str(),
            text("A stream of \"form ", verb, "\".").c_str(), Open, options);
  table.traits().analysis = verb;
}

}  // namespace

void add_analysis_commands(Table& table) {
  using form::CentreOptions, form::FbankOptions, form::MfccOptions, form::SpectrumOptions;
  using form::ResynthesisOptions;
  using kernels::Coefficients;
  add_analysis<SpectrumOptions, form::spectrum>(
      table, "spectrum", "The log power spectrum, a row for each frame.",
      with(analysis_options<SpectrumOptions>(), {{"-log", &SpectrumOptions::log, log_help}}));
  add_analysis<FbankOptions, form::fbank>(
      table, "fbank", "Log energies in frequency bands, a row for each frame.",
      with(with(analysis_options<FbankOptions>(), band_options<FbankOptions>()),
           {{"-log", &FbankOptions::log, log_help}}));
  add_analysis<CepstrumOptions, form::cepstrum>(table, "cepstrum",
                                                "The cepstrum, a row for each frame.",
                                                cepstrum_options<CepstrumOptions>());
  add_analysis<MfccOptions, form::mfcc>(
      table, "mfcc", "Mel-frequency cepstral coefficients, a row for each frame.",
      with(cepstrum_options<MfccOptions>(), band_options<MfccOptions>()));
  table.map("dct energies", "Cepstra from log band energies, as \"form mfcc\" makes them.",
            form::dct,
            with<CepstrumOptions>({{"-style", &StyledFrames::style, style_help}},
                                  coefficient_options<CepstrumOptions>()));
  add_analysis<LpcOptions, form::lpc>(table, "lpc", "A linear predictor, a row for each frame.",
                                      prediction_options<LpcOptions>(Coefficients::predictor));
  add_analysis<PlpOptions, form::plp, form::plp_stream>(
      table, "plp", "Perceptual linear prediction, a row for each frame.",
      with(with(prediction_options<PlpOptions>(Coefficients::cepstrum, form::hermansky),
                band_options<PlpOptions>(form::hermansky)),
           {styled<PlpOptions>("-compression", &PlpOptions::compression, thesis.compression,
                               "the exponent from intensity to loudness"),
            {"-rasta", &PlpOptions::rasta, "filter the log band energies along time"},
            {"-pole", &PlpOptions::pole, "that filter's feedback coefficient"}}));
  table.map("resynthesise audio energies", "The audio, changed to have these log band energies.",
            form::resynthesise,
            with(with(analysis_options<ResynthesisOptions>(), band_options<ResynthesisOptions>()),
                 {{"-passes", &ResynthesisOptions::passes, "rounds of analysis and correction"}}));
  table.add("framing -rate hz", "A dict of the -window and -shift that an analysis uses.",
            form::framing_facts, framing_options<StyledFrames>());
  table.map("times audio", "The seconds to the middle of each frame.", form::frame_times,
            framing_options<StyledFrames>());
  table.add("centres -rate hz", "A list of the bands' centres, in Hz.", form::band_centres,
            with<CentreOptions>({{"-style", &CentreOptions::style, style_help}},
                                band_options<CentreOptions>()));
}

}  // namespace mess::tcl
