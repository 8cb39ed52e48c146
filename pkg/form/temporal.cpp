// Form's filters along time.
#include "form/streams/commands.h"
#include "form/tables.h"
#include "form/temporal/design.h"
#include "form/temporal/fir.h"
#include "form/temporal/iir.h"
#include "form/temporal/normalise.h"
#include "form/temporal/rank.h"
#include "form/temporal/response.h"
#include "form/temporal/rows.h"
#include "form/temporal/warping.h"
#include "mx/arrays/shape.h"

namespace mess::tcl {
namespace {

Options<form::PolynomialOptions> polynomial_options() {
  return {{"-span", &form::PolynomialOptions::span, "rows that the polynomial spans"},
          {"-order", &form::PolynomialOptions::order, "its order, from 0 to 10"}};
}

void add_design_commands(Table& table) {
  using form::DesignOptions, form::ResponseOptions;
  table.add("design kind", "The taps of a lowpass, highpass or bandpass FIR filter.", form::design,
            {{"-cutoff", &DesignOptions::cutoff,
              "Hz at which the gain is -6 dB; two for a bandpass (default 10)"},
             {"-taps", &DesignOptions::taps,
              "the odd length of a Hamming window (default 101 for a lowpass)"},
             {"-attenuation", &DesignOptions::attenuation,
              "dB that the stop band must reach (default 50 for the others)"},
             {"-transition", &DesignOptions::transition,
              "Hz from pass band to stop band (default half the cut-off)"},
             {"-rate", &DesignOptions::rate, "rows per second of what it will filter"}});
  table.add("polynomial", "The taps of an orthogonal polynomial filter.", form::polynomial,
            polynomial_options());
  table.map("response taps ?-feedback a?", "A filter's frequency response: Hz, and the gain.",
            form::response,
            {{"-part", &ResponseOptions::part, "what to give; the phase is in radians"},
             {"-points", &ResponseOptions::points, "frequencies from 0 to half the rate"},
             {"-at", &ResponseOptions::at, "frequencies in Hz, in place of those"},
             {"-rate", &ResponseOptions::rate, "rows per second (default the taps' own, or 100)"}});
}

void add_linear_commands(Table& table) {
  using form::MeanOptions;
  const Options<form::FilterOptions> step{
      {"-step", &form::FilterOptions::step, "keep every n-th row"}};
  const Options<form::IirOptions> start{
      {"-start", &form::IirOptions::start, "before the first row: that row, or zeros"}};
  const Options<form::RastaOptions> pole{
      {"-pole", &form::RastaOptions::pole, "the feedback coefficient"}};
  table.map("filter x taps", "Each column convolved with the taps, centred.", form::filter, step);
  table.map("band x cutoffs", "The modulation frequencies between two cut-offs.", form::keep_band);
  table.map("iir x b a", "Each column through a recursive filter.", form::iir, start);
  table.map("meansub x ?-mask mask?", "Each column less its mean, over all rows or those marked.",
            form::subtract_mean,
            {{"-span", &MeanOptions::span, "rows in a sliding window"},
             {"-variance", &MeanOptions::variance, "also divide by the standard deviation"}});
  table.map("rasta x", "Each column through the RASTA filter.", form::rasta, pole);
  table.map("delta x", "The slope of each column, or another polynomial feature.", form::delta,
            polynomial_options());
  table.add("stream:filter taps", "A stream of \"form filter\".", form::filter_stream, step);
  table.add("stream:iir b a", "A stream of \"form iir\".", form::iir_stream, start);
  table.add("stream:rasta", "A stream of \"form rasta\".", form::rasta_stream, pole);
  table.add("stream:delta", "A stream of \"form delta\".", form::delta_stream,
            polynomial_options());
}

template <int Percent>
Matrix percentile(const Matrix& x, const form::RankOptions& options) {
  return form::moving_quantile(x, Percent / 100.0, options);
}

void add_rank_commands(Table& table) {
  const Options<form::RankOptions> span{
      {"-span", &form::RankOptions::span, "rows in the window, an odd number"}};
  table.map("median x", "The moving median of each column.", percentile<50>, span);
  table.map("minimum x", "The moving minimum of each column.", percentile<0>, span);
  table.map("maximum x", "The moving maximum of each column.", percentile<100>, span);
  table.map("quantile x fraction", "A moving quantile of each column.", form::moving_quantile,
            span);
  table.map("warp x ?-mask mask?", "Each column mapped by rank onto the normal distribution.",
            form::warp,
            {{"-span", &form::WarpingOptions::span, "marked rows in a sliding window"}});
  table.traits().passes = 8;
}

void add_row_commands(Table& table) {
  using form::StackOptions;
  table.map("lag x rows", "The rows delayed, or advanced by a negative number.", form::lag);
  table.map("stack x", "Each row with its neighbours beside it, earliest first.", form::stack,
            {{"-before", &StackOptions::before, "earlier rows"},
             {"-after", &StackOptions::after, "later rows"},
             {"-step", &StackOptions::step, "keep every n-th row"}});
  table.map("downsample x step", "Rows 0, step, 2 step and so on.", form::downsample);
  table.map("append x ...", "Streams side by side.",
            [](const Several<Matrix>& streams) { return mx::join_columns(streams); });
  table.add("stream:downsample step", "A stream of \"form downsample\".", form::downsample_stream);
  table.add("stream:append", "A stream of \"form append\".", form::append_stream,
            {{"-inputs", &form::AppendOptions::inputs, "how many go side by side"}});
  table.add(
      "feed stream x ...", "Gives a stream a chunk for each input, and returns the settled rows.",
      [](form::Stream& stream, const Several<Matrix>& chunks, const form::FeedOptions& options) {
        return stream.feed(chunks, options);
      },
      {{"-flush", &form::FeedOptions::flush, "end the input, and give the delayed rows too"}});
}

}  // namespace

void add_temporal_commands(Table& table) {
  add_design_commands(table);
  add_linear_commands(table);
  add_rank_commands(table);
  add_row_commands(table);
}

}  // namespace mess::tcl
