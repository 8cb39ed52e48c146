#include <cmath>
#include <complex>
#include <numbers>

#include "dsp/resample.h"
#include "form/analysis/fbank.h"
#include "form/analysis/prediction.h"
#include "mx/arrays/shape.h"
#include "support.h"

namespace mess::test {
namespace {

using std::numbers::pi;

/// The filter bank from its definition, with a plain DFT in double.
Matrix defined_fbank(const Matrix& audio, Index length, Index shift, Index size) {
  const auto mel = [](double hertz) { return 2595 * std::log10(1 + hertz / 700); };
  const Matrix power =
      tabulate(1 + (audio.rows() - length) / shift, size / 2 + 1, [&](Index t, Index k) {
        std::complex<double> sum;
        for (Index n = 0, i = t * shift; n < length; ++n, ++i) {
          const double sample = audio.at(i, 0) - (i > 0 ? 0.97 * audio.at(i - 1, 0) : 0);
          const double window = 0.54 - 0.46 * std::cos(2 * pi * double(n) / double(length - 1));
          sum += sample * window * std::polar(1.0, -2 * pi * double(k * n) / double(size));
        }
        return std::norm(sum);
      });
  return tabulate(power.rows(), 19, [&](Index t, Index band) {
    double energy = 0;
    for (Index k = 0; k < power.cols(); ++k) {
      const double place = 24 * mel(audio.rate() * double(k) / double(size)) / mel(4000);
      energy += power.at(t, k) * std::max(0.0, 1 - std::abs(place - double(band + 4)));
    }
    return std::log(energy);
  });
}

}  // namespace

TEST_CASE("the filter bank equals its definition") {
  struct Case {
    double rate, window;
    Index length, shift, size;
  };
  const Case c = GENERATE(Case{8000, 0.032, 256, 80, 256}, Case{8000, 0.02525, 202, 80, 256},
                          Case{8000, 0.016, 128, 80, 128}, Case{16000, 0.032, 512, 160, 512});
  const Matrix audio = bursts(3100, 1).with_rate(c.rate);
  const Matrix exact = defined_fbank(audio, c.length, c.shift, c.size);
  form::FbankOptions options;
  options.window = c.window;
  on_every_target([&] { CHECK(distance(form::fbank(audio, options), exact) < 1e-3); });
}

TEST_CASE("only whole frames are analysed, and silence stays finite") {
  for (const auto& [samples, frames] : {std::pair{0, 0}, {255, 0}, {256, 1}, {335, 1}, {336, 2}}) {
    const Matrix energies = form::fbank(Matrix::filled(samples, 1, 0).with_rate(8000), {});
    CHECK(distance(energies, Matrix::filled(frames, 19, std::log(1e-20))) < 1e-5);
    CHECK(energies.rate() == 100);
  }
}

TEST_CASE("a frame's energies do not depend on the frames around it") {
  const Matrix audio = bursts(100000, 2);
  const Matrix all = form::fbank(audio, {});
  const Matrix part = form::fbank(mx::rows(audio, Index{80} * 1021, 256 + Index{80} * 9), {});
  CHECK(distance(mx::rows(part, 1, 9), mx::rows(all, 1022, 9)) == 0);
}

// tests/tcl/analysis.test checks the best instruction set against Kaldi and NumPy.
TEST_CASE("every instruction set gives the same cepstra and predictors") {
  const Matrix audio = bursts(3100, 3);
  form::MfccOptions mfcc;
  mfcc.style = GENERATE(form::Style::kaldi, form::Style::htk);
  form::PlpOptions plp;
  form::LpcOptions lsp;
  lsp.output = kernels::Coefficients::lsp;
  const auto features = [&] {
    return mx::join_columns({form::plp(audio, plp), form::lpc(audio, lsp)});
  };
  const Matrix best_mfcc = form::mfcc(audio, mfcc);
  const Matrix best = features();
  on_every_target([&] {
    CHECK(distance(form::mfcc(audio, mfcc), best_mfcc) < 1e-3);
    CHECK(distance(features(), best) < 1e-4);
  });
}

TEST_CASE("resampling keeps a tone and its timing") {
  const auto tone = [](double rate) {
    return tabulate(Index(rate), 1,
                    [&](Index n, Index) { return std::sin(2 * pi * 440 * double(n) / rate); })
        .with_rate(rate);
  };
  const Matrix lower = dsp::resample(tone(44100), 8000);
  CHECK(lower.rows() == 8000);
  CHECK(distance(mx::rows(lower, 500, 7000), mx::rows(tone(8000), 500, 7000)) < 1e-4);
}

}  // namespace mess::test
