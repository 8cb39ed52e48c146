#include "gmm/confidence.h"

#include <algorithm>

#include "threads/parallel.h"

namespace mess::gmm {
namespace {

struct Fold {
  FrameRange frames;
  Statistics others;
};

std::vector<Fold> make_folds(const Model& background, const Frames& data, Index count) {
  require_within(static_cast<double>(count), 2, 100, "-folds");
  require(data.count() >= count, Fault::empty, "cannot cut ", data.count(), " frames into ", count,
          " folds");
  std::vector<Fold> folds;
  for (Index f = 0; f < count; ++f) {
    const Index first = f * data.count() / count;
    folds.push_back({{first, (f + 1) * data.count() / count - first}, Statistics(background)});
  }
  for (const Fold& fold : folds) {
    const Statistics own = collect(background, data, fold.frames);
    for (Fold& other : folds) {
      if (&other != &fold) {
        other.others += own;
      }
    }
  }
  return folds;
}

}  // namespace

MapOptions cross_validate(const Model& background, const Frames& data,
                          const ConfidenceOptions& options) {
  const std::vector<double>& candidates = options.candidates;
  require(!candidates.empty(), Fault::empty, "-candidates is empty");
  const std::vector<Fold> folds = make_folds(background, data, options.folds);

  MapOptions best{options};
  const auto search = [&](auto field) {
    std::vector<double> held_out(candidates.size());
    parallel_for(std::ssize(candidates), [&](Index c) {
      MapOptions trial = best;
      trial.*field = candidates[c];
      for (const Fold& fold : folds) {
        held_out[c] += likelihood(adapt(background, fold.others, trial), data, fold.frames).sum;
      }
    });
    best.*field = candidates[std::max_element(held_out.begin(), held_out.end()) - held_out.begin()];
  };
  search(&MapOptions::confidence);
  best.weights = best.means = best.variances = best.confidence;
  for (const auto& [parameter, field] : {std::pair{Parameter::means, &MapOptions::means},
                                         {Parameter::variances, &MapOptions::variances},
                                         {Parameter::weights, &MapOptions::weights}}) {
    if (options.separate && options.updates(parameter)) {
      search(field);
    }
  }
  return best;
}

}  // namespace mess::gmm
