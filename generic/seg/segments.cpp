#include "seg/segments.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "form/temporal/rows.h"

namespace mess::seg {
namespace {

struct Run {
  Index first;
  Index end;
};

/// The stretches that are not 0, joined across pauses shorter than `least_pause` rows.
std::vector<Run> runs_of(const Matrix& mask, Index least_pause) {
  form::require_mask(mask);
  std::vector<Run> runs;
  for (Index t = 0; t < mask.size(); ++t) {
    if (mask.at(0, t) == 0) {
      continue;
    }
    if (runs.empty() || t - runs.back().end >= std::max<Index>(least_pause, 1)) {
      runs.push_back({t, t});
    }
    runs.back().end = t + 1;
  }
  return runs;
}

/// The runs may overlap, and come in any order.
Matrix mask_of(std::vector<Run> runs, Index rows, double rate) {
  std::sort(runs.begin(), runs.end(), [](Run a, Run b) { return a.first < b.first; });
  Matrix mask = Matrix::filled(rows, 1, 0, Type::f32).with_rate(rate);
  Index t = 0;
  for (const Run& run : runs) {
    for (t = std::max(t, run.first); t < std::min(run.end, rows); ++t) {
      *mask.writable_row<float>(t) = 1;
    }
  }
  return mask;
}

/// The rows of `like` whose middles lie in segment r. The first middle is `centre` rows from 0 s.
Run rows_in(const Matrix& segments, Index r, const Matrix& like, double centre) {
  const auto row_at = [&](Index c) {
    return static_cast<Index>(std::clamp(std::ceil(segments.at(r, c) * like.rate() - centre), 0.0,
                                         static_cast<double>(like.rows())));
  };
  return {row_at(0), row_at(1)};
}

}  // namespace

void require_segments(const Matrix& segments) {
  require(segments.cols() == 2 || segments.rows() == 0, Fault::shape,
          "segments must have two columns, start and end, not be ", segments.shape());
  require_finite(segments, "the segments", 1e9);
  for (Index r = 0; r < segments.rows(); ++r) {
    const double start = segments.at(r, 0);
    const double end = segments.at(r, 1);
    require(start >= 0 && start <= end, Fault::value, "segment ", r, " runs from ", start, " to ",
            end, " s, but needs 0 <= start <= end");
  }
}

Matrix to_segments(const Matrix& mask) {
  const double rate = required_rate(mask, "the mask");
  const std::vector<Run> runs = runs_of(mask, 0);
  return tabulate(std::ssize(runs), 2, [&](Index r, Index c) {
    return static_cast<double>(c == 0 ? runs[r].first : runs[r].end) / rate;
  });
}

Matrix to_mask(const Matrix& segments, const Matrix& like) {
  require_segments(segments);
  const double rate = required_rate(like, "the data");
  std::vector<Run> runs(segments.rows());
  for (Index r = 0; r < segments.rows(); ++r) {
    runs[r] = rows_in(segments, r, like, 0.5);
  }
  return mask_of(std::move(runs), like.rows(), rate);
}

Matrix to_classes(const Matrix& segments, const std::vector<std::string>& labels,
                  const std::vector<std::string>& names, const Matrix& like,
                  const ClassOptions& options) {
  require_segments(segments);
  require(std::ssize(labels) == segments.rows(), Fault::shape, "there are ", segments.rows(),
          " segments, but ", labels.size(), " labels");
  const double rate = required_rate(like, "the data");
  require_within(options.centre.value_or(0), -1e6, 1e6, "-centre");
  std::map<std::string_view, float> numbers;
  for (const std::string& name : names) {
    require(numbers.emplace(name, numbers.size()).second, Fault::value, "the name ", quote(name),
            " comes twice");
  }
  constexpr float none = std::numeric_limits<float>::quiet_NaN();
  Matrix classes = Matrix::filled(like.rows(), 1, none, Type::f32).with_rate(rate);
  auto* out = classes.writable_row<float>();
  std::vector<bool> taken(like.rows());
  for (Index r = 0; r < segments.rows(); ++r) {
    const auto found = numbers.find(labels[r]);
    const float number = found == numbers.end() ? none : found->second;
    const Run run = rows_in(segments, r, like, options.centre ? *options.centre * rate : 0.5);
    for (Index t = run.first; t < run.end; ++t) {
      out[t] = !taken[t] || out[t] == number ? number : none;
      taken[t] = true;
    }
  }
  return classes;
}

Matrix smooth(const Matrix& mask, const SmoothOptions& options) {
  const double rate = required_rate(mask, "the mask");
  const auto rows = [&](double seconds, const char* option) -> Index {
    require_within(seconds, 0, 1e6, option);
    return std::llround(seconds * rate);
  };
  const Index shortest = rows(options.speech, "-speech");
  const Index before = rows(options.before, "-before");
  const Index after = rows(options.after, "-after");
  std::vector<Run> runs = runs_of(mask, rows(options.pause, "-pause"));
  std::erase_if(runs, [&](Run run) { return run.end - run.first < shortest; });
  for (Run& run : runs) {
    run = {run.first - before, run.end + after};
  }
  return mask_of(std::move(runs), mask.size(), rate);
}

}  // namespace mess::seg
