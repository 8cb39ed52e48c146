#include "form/temporal/modulation.h"

#include <cmath>
#include <valarray>

#include "data/frames.h"
#include "dsp/framing.h"
#include "mx/arrays/reduce.h"
#include "mx/fourier/fft.h"
#include "threads/parallel.h"

namespace mess::form {
namespace {

using Values = std::valarray<double>;

/// Cuts trajectories into segments, whose elements lie column after column.
class Welch {
 public:
  Welch(const Matrices& trajectories, const WelchOptions& options)
      : cols_(checked_width(trajectories)),
        framing_(framing_for(trajectories.front(), options)),
        fft_(framing_.length()),
        window_(fft_.length()) {
    for (Index n = 0; n < fft_.length(); ++n) {
      window_[n] = dsp::hamming(n, fft_.length());
    }
    window_ /= std::sqrt((window_ * window_).sum());
    for (const Matrix& x : trajectories) {
      most_segments_ = std::max(most_segments_, segments(x));
    }
    require(most_segments_ > 0, Fault::empty, "no trajectory is as long as -window, ",
            framing_.length(), " rows");
  }

  Index segments(const Matrix& x) const { return framing_.count(x.rows()); }
  Index most_segments() const { return most_segments_; }

  Values zero_segment() const { return Values(fft_.length() * cols_); }
  Values zero_power() const { return Values(fft_.bins() * cols_); }

  Values segment(const Matrix& x, Index number) const {
    Values values = zero_segment();
    with_type(x.type(), [&]<class T>() {
      for (Index n = 0; n < fft_.length(); ++n) {
        const T* row = x.row<T>(number * framing_.shift() + n);
        for (Index c = 0; c < cols_; ++c) {
          values[c * fft_.length() + n] = row[c];
        }
      }
    });
    return values;
  }

  /// A segment that holds one row throughout.
  Values steady(const Matrix& row) const {
    Values values = zero_segment();
    for (Index c = 0; c < cols_; ++c) {
      std::fill_n(&values[c * fft_.length()], fft_.length(), row.at(0, c));
    }
    return values;
  }

  /// Adds weight |FT{window (segment - centre)}|^2.
  void add_power(const Values& segment, const Values& centre, double weight, Values& power) const {
    Buffer<double> samples(fft_.length());
    Buffer<mx::Complex> bins(fft_.bins());
    for (Index c = 0; c < cols_; ++c) {
      for (Index n = 0, at = c * fft_.length(); n < fft_.length(); ++n, ++at) {
        samples[n] = window_[n] * (segment[at] - centre[at]);
      }
      fft_.forward(samples, bins);
      for (Index k = 0; k < fft_.bins(); ++k) {
        power[c * fft_.bins() + k] +=
            weight * (bins[k].real() * bins[k].real() + bins[k].imag() * bins[k].imag());
      }
    }
  }

  Matrix spectrum(const Values& power) const {
    return tabulate(fft_.bins(), cols_,
                    [&](Index k, Index c) { return power[c * fft_.bins() + k]; });
  }

 private:
  static Index checked_width(const Matrices& trajectories) {
    const Frames frames(trajectories);
    frames.require_some();
    for (const Matrix& x : trajectories) {
      required_rate(x, "a trajectory");
    }
    return frames.dims();
  }

  static dsp::Framing framing_for(const Matrix& x, const WelchOptions& options) {
    require_within(options.overlap, 0, 0.95, "-overlap");
    const double step = std::max(options.window * (1 - options.overlap), 1 / x.rate());
    return {{options.window, step}, x.rate()};
  }

  Index cols_;
  dsp::Framing framing_;
  mx::RealFft fft_;
  Values window_;
  Index most_segments_ = 0;
};

/// A sum of squares, and how many times its expected value holds the variance of each factor. For
/// the handset, that is its degrees of freedom.
struct SumOfSquares {
  Values power;
  double handsets = 0;
  double speakers = 0;
  double texts = 0;

  SumOfSquares& operator+=(const SumOfSquares& other) {
    power += other.power;
    handsets += other.handsets;
    speakers += other.speakers;
    texts += other.texts;
    return *this;
  }
};

/// The three terms of Eq. 3.3.
struct NestedSums {
  SumOfSquares handset;
  SumOfSquares speaker;
  SumOfSquares text;

  NestedSums& operator+=(const NestedSums& other) {
    handset += other.handset;
    speaker += other.speaker;
    text += other.text;
    return *this;
  }
  Values total() const {
    return (handset.power + speaker.power + text.power) /
           (handset.handsets + speaker.handsets + text.handsets);
  }
};

/// The mean of `count` segments. For the expected sums of an unbalanced design, it carries the sums
/// of the squared sizes of the groups and of the texts among them, over `count`.
struct NestedMean {
  Values mean;
  double count = 1;
  double group_size = 0;
  double text_size = 0;
};

/// The mean of some parts. Adds their spread around it to the sum.
NestedMean pool_parts(const Welch& welch, const std::vector<NestedMean>& parts, SumOfSquares& sum) {
  NestedMean whole{welch.zero_segment(), 0};
  for (const NestedMean& part : parts) {
    whole.count += part.count;
  }
  for (const NestedMean& part : parts) {
    const double share = part.count / whole.count;
    whole.mean += share * part.mean;
    whole.group_size += share * part.group_size;
    whole.text_size += share * part.text_size;
    sum.handsets += 1;
    sum.speakers += (1 - share) * part.group_size;
    sum.texts += (1 - share) * part.text_size;
  }
  sum.handsets -= 1;
  for (const NestedMean& part : parts) {
    if (parts.size() > 1) {
      welch.add_power(part.mean, whole.mean, part.count, sum.power);
    }
  }
  return whole;
}

using GroupsByText = std::map<std::string, std::vector<Matrices>>;

/// Over the recordings that are long enough for a segment. Where just one utterance is, there is
/// no variation of speech to set against that of handsets, and the sums stay zero.
NestedSums sums_at(const Welch& welch, const GroupsByText& design, Index segment) {
  const SumOfSquares zero{welch.zero_power()};
  NestedSums sums{zero, zero, zero};
  std::vector<NestedMean> texts;
  for (const auto& text : design) {
    std::vector<NestedMean> groups;
    for (const Matrices& group : text.second) {
      std::vector<NestedMean> recordings;
      for (const Matrix& x : group) {
        if (segment < welch.segments(x)) {
          recordings.push_back({welch.segment(x, segment)});
        }
      }
      if (!recordings.empty()) {
        groups.push_back(pool_parts(welch, recordings, sums.handset));
        groups.back().group_size = groups.back().count;
      }
    }
    if (!groups.empty()) {
      texts.push_back(pool_parts(welch, groups, sums.speaker));
      texts.back().text_size = texts.back().count;
    }
  }
  pool_parts(welch, texts, sums.text);
  return sums.speaker.handsets + sums.text.handsets > 0 ? sums : NestedSums{zero, zero, zero};
}

NestedSums nested_sums(const Welch& welch, const GroupsByText& design) {
  NestedSums sums = parallel_sum(welch.most_segments(), 1, [&](Index segment, Index /*one*/) {
    return sums_at(welch, design, segment);
  });
  require(sums.speaker.handsets + sums.text.handsets > 0, Fault::empty,
          "an ensemble needs two utterances that are as long as -window");
  return sums;
}

SumOfSquares periodograms(const Welch& welch, const Matrix& x, Average average) {
  const Values centre = average == Average::own && x.rows() > 0 ? welch.steady(mx::mean(x, {}))
                                                                : welch.zero_segment();
  return parallel_sum(welch.segments(x), 64, [&](Index first, Index count) {
    SumOfSquares sum{welch.zero_power(), static_cast<double>(count)};
    for (Index segment = first; segment < first + count; ++segment) {
      welch.add_power(welch.segment(x, segment), centre, 1, sum.power);
    }
    return sum;
  });
}

}  // namespace

Matrix modulation_spectrum(const Matrices& trajectories, const ModulationOptions& options) {
  const Welch welch(trajectories, options);
  if (options.mean == Average::ensemble) {
    GroupsByText design;
    for (const Matrix& x : trajectories) {
      design[""].push_back({x});
    }
    return welch.spectrum(nested_sums(welch, design).total());
  }
  const SumOfSquares sum = parallel_sum(std::ssize(trajectories), 1, [&](Index i, Index /*one*/) {
    return periodograms(welch, trajectories[i], options.mean);
  });
  return welch.spectrum(sum.power / sum.handsets);
}

std::map<std::string, Matrix> modulation_anova(const std::vector<Matrices>& groups,
                                               const AnovaOptions& options) {
  const bool has_texts = !options.texts.empty();
  require(!has_texts || options.texts.size() == groups.size(), Fault::shape, "-texts has ",
          options.texts.size(), " labels for ", groups.size(), " groups");
  Matrices all;
  GroupsByText design;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    all.insert(all.end(), groups[g].begin(), groups[g].end());
    design[has_texts ? options.texts[g] : ""].push_back(groups[g]);
  }
  const Welch welch(all, options);
  const NestedSums sums = nested_sums(welch, design);
  require(sums.handset.handsets > 0, Fault::empty,
          "no group has two recordings that are as long as -window");
  const Values total = sums.total();
  const Values handset = sums.handset.power / sums.handset.handsets;
  const Values speech = total - handset;
  std::map<std::string, Matrix> result{{"total", welch.spectrum(total)},
                                       {"handset", welch.spectrum(handset)},
                                       {"speech", welch.spectrum(speech)},
                                       {"ratio", welch.spectrum(speech / (handset + 1e-300))}};
  if (has_texts) {
    require(sums.speaker.handsets > 0 && sums.text.handsets > 0, Fault::empty,
            "-texts needs two texts, and one that two groups share");
    const Values speaker =
        (sums.speaker.power - sums.speaker.handsets * handset) / sums.speaker.speakers;
    result["speaker"] = welch.spectrum(speaker);
    result["text"] = welch.spectrum(
        (sums.text.power - sums.text.handsets * handset - sums.text.speakers * speaker) /
        sums.text.texts);
  }
  return result;
}

}  // namespace mess::form
