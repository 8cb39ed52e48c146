#include "det/scores/calibration.h"

#include <array>
#include <cmath>
#include <numeric>

#include "det/trials/conditions.h"
#include "det/trials/speakers.h"
#include "mx/algebra/factorisations.h"
#include "threads/parallel.h"

namespace mess::det {
namespace {

constexpr Index most_fused = 100;
constexpr Index folds = 10;

void require_fusable(const std::vector<Trials>& systems) {
  require(!systems.empty(), Fault::empty, "the list of systems is empty");
  require(std::ssize(systems) <= most_fused, Fault::limit, "cannot fuse over ", most_fused,
          " systems");
  for (std::size_t s = 1; s < systems.size(); ++s) {
    systems[0].require_same_trials(systems[s]);
  }
}

/// The lowest of a trial's scores that are no measurement, if it has any.
std::optional<double> forced_score(const std::vector<Trials>& systems, std::size_t trial) {
  std::optional<double> lowest;
  for (const Trials& system : systems) {
    if (const double score = system.scores()[trial]; std::abs(score) > largest_squarable) {
      lowest = std::min(score, lowest.value_or(score));
    }
  }
  return lowest;
}

/// The loss at some weights, with its gradient and its Hessian, row after row.
struct Expansion {
  double loss = 0;
  std::vector<double> gradient;
  std::vector<double> hessian;

  void operator+=(const Expansion& other) {
    loss += other.loss;
    std::transform(gradient.begin(), gradient.end(), other.gradient.begin(), gradient.begin(),
                   std::plus());
    std::transform(hessian.begin(), hessian.end(), other.hessian.begin(), hessian.begin(),
                   std::plus());
  }
};

/// Works on standardised scores with a last column of ones, so that their units do not matter.
class Regression {
 public:
  Regression(const std::vector<Trials>& systems, const CalibrationOptions& options)
      : width_(std::ssize(systems) + 1), log_odds_(std::log(options.prior / (1 - options.prior))) {
    for (std::size_t trial = 0; trial < systems[0].scores().size(); ++trial) {
      if (!forced_score(systems, trial)) {
        for (const Trials& system : systems) {
          inputs_.push_back(system.scores()[trial]);
        }
        inputs_.push_back(1);
        labels_.push_back(systems[0].is_target(trial) ? 1 : 0);
      }
    }
    weigh_classes(options);
    for (Index column = 0; column + 1 < width_; ++column) {
      standardise(column);
    }
  }

  Expansion expand(const std::vector<double>& weights) const {
    return parallel_sum(std::ssize(labels_), 16384, [&](Index first, Index count) {
      Expansion sum{0, std::vector<double>(width_), std::vector<double>(width_ * width_)};
      for (Index trial = first; trial < first + count; ++trial) {
        add_trial(trial, weights, sum);
      }
      return sum;
    });
  }

  std::vector<double> in_original_units(std::vector<double> weights) const {
    for (std::size_t s = 0; s < means_.size(); ++s) {
      weights[s] *= scales_[s];
      weights.back() -= weights[s] * means_[s];
    }
    return weights;
  }

 private:
  void weigh_classes(const CalibrationOptions& options) {
    for (const int as : {0, 1}) {
      const auto own = static_cast<double>(std::count(labels_.begin(), labels_.end(), as));
      const double others = static_cast<double>(labels_.size()) - own;
      require(own > 0 && others > 0, Fault::empty,
              "calibration needs a target and an impostor trial with scores of ordinary size");
      const double prior = as == 1 ? options.prior : 1 - options.prior;
      const double misleading = options.doubt / (own + 2 * options.doubt);
      mass_[as][as] = prior * (1 - misleading) / own;
      mass_[1 - as][as] = prior * misleading / others;
    }
  }

  void standardise(Index column) {
    const Index count = std::ssize(labels_);
    const auto score = [&](Index trial) -> double& { return inputs_[trial * width_ + column]; };
    // Welford's update, under which equal scores have a spread of exactly 0.
    double mean = 0;
    double squares = 0;
    for (Index trial = 0; trial < count; ++trial) {
      const double step = score(trial) - mean;
      mean += step / static_cast<double>(trial + 1);
      squares += step * (score(trial) - mean);
    }
    const double scale = squares > 1e-200 ? std::sqrt(static_cast<double>(count) / squares) : 0;
    for (Index trial = 0; trial < count; ++trial) {
      score(trial) = (score(trial) - mean) * scale;
    }
    means_.push_back(mean);
    scales_.push_back(scale);
  }

  void add_trial(Index trial, const std::vector<double>& weights, Expansion& sum) const {
    const double* x = &inputs_[trial * width_];
    const auto [as_impostor, as_target] = mass_[labels_[trial]];
    const double z = std::inner_product(weights.begin(), weights.end(), x, log_odds_);
    const double small = std::exp(-std::abs(z));
    const double mass = as_impostor + as_target;
    sum.loss += mass * std::log1p(small) + (z > 0 ? as_impostor * z : -as_target * z);
    const double slope = mass * (z > 0 ? 1 : small) / (1 + small) - as_target;
    const double curvature = mass * small / ((1 + small) * (1 + small));
    for (Index i = 0; i < width_; ++i) {
      sum.gradient[i] += slope * x[i];
      for (Index j = 0; j < width_; ++j) {
        sum.hessian[i * width_ + j] += curvature * x[i] * x[j];
      }
    }
  }

  Index width_;
  double log_odds_;
  std::vector<double> inputs_;
  std::vector<std::uint8_t> labels_;
  std::array<std::array<double, 2>, 2> mass_{};  ///< by a trial's label, then what it counts as
  std::vector<double> means_;
  std::vector<double> scales_;
};

/// The ridge is far below the data's curvature, and only shares the weight among equal systems.
std::vector<double> newton_step(const Expansion& at) {
  const Index width = std::ssize(at.gradient);
  const double ridge = 1e-10 * *std::max_element(at.hessian.begin(), at.hessian.end());
  const Matrix hessian = tabulate(width, width, [&](Index r, Index c) {
    return at.hessian[r * width + c] + (r == c ? ridge : 0);
  });
  return mx::least_squares(hessian, Matrix::column(at.gradient)).values();
}

}  // namespace

std::vector<double> calibrate(const std::vector<Trials>& systems,
                              const CalibrationOptions& options) {
  require_fusable(systems);
  require_within(options.prior, 1e-6, 1 - 1e-6, "-prior");
  require_within(options.doubt, 1e-6, 1e6, "-doubt");
  const Regression regression(systems, options);
  std::vector<double> weights(systems.size() + 1);
  Expansion here = regression.expand(weights);
  std::vector<double> step = newton_step(here);
  double length = 1;
  for (int pass = 0; pass < 500; ++pass) {
    const double promised =
        length * std::inner_product(step.begin(), step.end(), here.gradient.begin(), 0.0);
    std::vector<double> next = weights;
    for (std::size_t i = 0; i < next.size(); ++i) {
      next[i] -= length * step[i];
    }
    if (promised <= 1e-12 * here.loss) {
      return regression.in_original_units(next);
    }
    if (Expansion there = regression.expand(next); there.loss <= here.loss - promised / 4) {
      weights = std::move(next);
      here = std::move(there);
      step = newton_step(here);
      length = 1;
    } else {
      length /= 2;
    }
  }
  return regression.in_original_units(weights);
}

Trials fuse(const std::vector<Trials>& systems, const std::vector<double>& weights) {
  require_fusable(systems);
  require(weights.size() == systems.size() + 1, Fault::shape, "expected ", systems.size() + 1,
          " numbers, a weight for each system and an offset, but got ", weights.size());
  require_finite(Matrix::column(weights), "the weights", 1e200);
  Scores scores(systems[0].scores().size(), weights.back());
  for (std::size_t trial = 0; trial < scores.size(); ++trial) {
    for (std::size_t s = 0; s < systems.size(); ++s) {
      scores[trial] += weights[s] * systems[s].scores()[trial];
    }
    scores[trial] = forced_score(systems, trial).value_or(scores[trial]);
  }
  return systems[0].with_scores(std::move(scores));
}

Trials fuse_held_out(const std::vector<Trials>& systems) {
  require_fusable(systems);
  const Key& key = systems[0].key();
  const Speakers speakers({systems[0]});
  require(speakers.enrolled >= 5, Fault::value, "it takes five speakers to fit weights on others");
  Scores scores(key->trials.size());
  for (Index fold = 0; fold < std::min(folds, speakers.enrolled); ++fold) {
    const auto is_held = [&](std::uint32_t model) {
      return speakers.of_model[0][model] % folds == fold;
    };
    Selection others{NameList(), {}};
    for (std::uint32_t model = 0; model < key->models.size(); ++model) {
      if (!is_held(model)) {
        others.models->push_back(key->models[model]);
      }
    }
    std::vector<Trials> parts;
    parts.reserve(systems.size());
    for (const Trials& system : systems) {
      parts.push_back(select(system, others));
    }
    const Trials fused = fuse(systems, calibrate(parts, {}));
    for (std::size_t i = 0; i < scores.size(); ++i) {
      scores[i] = is_held(key->trials[i].pair.model) ? fused.scores()[i] : scores[i];
    }
  }
  return systems[0].with_scores(std::move(scores));
}

double bayes_threshold(const Costs& costs) {
  costs.check();
  return std::log(costs.false_alarm) - std::log(costs.miss) + std::log1p(-costs.prior) -
         std::log(costs.prior);
}

double actual_dcf(const Trials& trials, const Costs& costs) {
  return costs.of(point_at(trials, bayes_threshold(costs))) / costs.blind();
}

}  // namespace mess::det
