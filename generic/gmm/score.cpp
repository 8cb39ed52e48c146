#include "gmm/score.h"

#include <algorithm>
#include <functional>

#include "base/cancel.h"
#include "kernels/models/nbest.h"
#include "kernels/models/ratios.h"
#include "threads/parallel.h"

namespace mess::gmm {
namespace {

using kernels::block_frames, kernels::FrameBlock;

Index components_summed(const Model& background, const ScoreOptions& options) {
  require(options.nbest >= 1, Fault::value, "-nbest must be at least 1, not ", options.nbest);
  return std::min(options.nbest, background.size());
}

/// Up to a block of one utterance's frames. Sums are taken piece by piece, and so come out the same
/// whichever pieces share a task.
struct Piece {
  Index utterance;
  Index first;
  Index count;
};

/// Utterances against the models. A task takes many frames, of several utterances if they are
/// short, since reading a model costs as much as scoring some hundred frames with it.
class Scoring {
 public:
  Scoring(const Model& background, const std::vector<Model>& models,
          std::span<const Frames> utterances, const ScoreOptions& options)
      : centre_(background.points().centre),
        utterances_(utterances),
        n_(components_summed(background, options)),
        stride_(kernels::padded_width(background.dims())),
        mixtures_{background.gaussians()},
        shifts_(Buffer<float>::zeros(std::ssize(models) + 1, stride_)) {
    for (const Model& model : models) {
      require(model.size() == background.size() && model.dims() == background.dims(), Fault::shape,
              "a speaker model has ", model.size(), " x ", model.dims(),
              " means, but the background model has ", background.size(), " x ", background.dims());
      model.require_kin(background);
      std::transform(centre_.begin(), centre_.end(), model.points().centre.begin(),
                     &shifts_[std::ssize(mixtures_) * stride_],
                     [](double ours, double theirs) { return static_cast<float>(ours - theirs); });
      mixtures_.push_back(model.gaussians());
    }
    for (Index u = 0; u < std::ssize(utterances); ++u) {
      for (Index at = 0; at < utterances[u].count(); at += block_frames) {
        pieces_.push_back({u, at, std::min(block_frames, utterances[u].count() - at)});
        frames_ += pieces_.back().count;
      }
    }
  }

  const std::vector<Piece>& pieces() const { return pieces_; }

  /// Calls visit(piece's number, its frames' ratios under some of the models), on all cores.
  void for_each(const std::function<void(Index, const kernels::Ratios&)>& visit) const {
    const Index threads = thread_count();
    const Index rounds = divide_up(std::max<Index>(frames_ * n_, 1), threads * choices_per_task);
    const Index frames_in_task = divide_up(frames_, rounds * threads);
    std::vector<Index> starts;
    for (Index p = 0, done = 0; p < std::ssize(pieces_); done += pieces_[p++].count) {
      if (p == 0 || done / frames_in_task != (done - pieces_[p - 1].count) / frames_in_task) {
        starts.push_back(p);
      }
    }
    starts.push_back(std::ssize(pieces_));
    parallel_for(std::ssize(starts) - 1, [&](Index i) { run(starts[i], starts[i + 1], visit); });
  }

 private:
  /// Frames times best components: enough to pay for reading the models, and few enough for the
  /// cache.
  static constexpr Index choices_per_task = 16000;

  template <class Visit>
  void run(Index first, Index end, const Visit& visit) const {
    std::vector<Index> rows{0};
    for (Index p = first; p < end; ++p) {
      rows.push_back(rows.back() + pieces_[p].count);
    }
    auto frames = Buffer<float>::zeros(rows.back(), stride_);
    for (Index p = first; p < end; ++p) {
      utterances_[pieces_[p].utterance].copy_centred(pieces_[p].first, pieces_[p].count, centre_,
                                                     &frames[rows[p - first] * stride_], stride_);
    }
    kernels::likelihood_ratios(
        {mixtures_, shifts_.data()}, {frames.data(), rows.back(), std::ssize(centre_), stride_}, n_,
        [&](const kernels::Ratios& all) {
          check_cancelled();
          require_in_range(all.in_range);
          // The background model leads the mixtures, but has no score.
          const Index skipped = all.first == 0 ? 1 : 0;
          for (Index p = first; p < end; ++p) {
            visit(p, {all.first + skipped - 1, all.count - skipped,
                      all.rows + rows[p - first] * all.stride + skipped, all.stride, true});
          }
        });
  }

  std::span<const double> centre_;
  std::span<const Frames> utterances_;
  Index n_;
  Index stride_;
  std::vector<kernels::Gaussians> mixtures_;
  Buffer<float> shifts_;
  std::vector<Piece> pieces_;
  Index frames_ = 0;
};

Frames frames_for(const Model& model, const Matrix& x) {
  Frames data(x);
  data.require_dims(model.dims(), "the model");
  return data;
}

}  // namespace

Frames test_frames(const Model& background, const Matrix& x) {
  Frames data = frames_for(background, x);
  data.require_some();
  return data;
}

std::vector<Scores> score_each(const Model& background, const std::vector<Model>& models,
                               std::span<const Frames> tests, const ScoreOptions& options) {
  const Scoring scoring(background, models, tests, options);
  const std::vector<Piece>& pieces = scoring.pieces();
  const Index width = std::ssize(models);
  auto sums = Buffer<double>::zeros(std::ssize(pieces), width);
  scoring.for_each([&](Index p, const kernels::Ratios& ratios) {
    double* own = sums.data() + p * width + ratios.first;
    for (Index t = 0; t < pieces[p].count; ++t) {
      std::transform(own, own + ratios.count, ratios.rows + t * ratios.stride, own, std::plus());
    }
  });
  std::vector<Scores> scores(tests.size(), Scores(width));
  for (Index p = 0; p < std::ssize(pieces); ++p) {
    Scores& own = scores[pieces[p].utterance];
    std::transform(own.begin(), own.end(), sums.data() + p * width, own.begin(), std::plus());
  }
  for (std::size_t u = 0; u < tests.size(); ++u) {
    for (double& mean : scores[u]) {
      mean /= static_cast<double>(tests[u].count());
    }
  }
  return scores;
}

Scores score(const Model& background, const std::vector<Model>& models, const Matrix& x,
             const ScoreOptions& options) {
  const Frames test = test_frames(background, x);
  return score_each(background, models, {&test, 1}, options)[0];
}

Matrix score_trace(const Model& background, const std::vector<Model>& models, const Matrix& x,
                   const ScoreOptions& options) {
  const Frames data = frames_for(background, x);
  const Scoring scoring(background, models, {&data, 1}, options);
  Matrix trace(x.rows(), std::ssize(models), Type::f32, x.rate());
  scoring.for_each([&](Index p, const kernels::Ratios& ratios) {
    const Piece& piece = scoring.pieces()[p];
    for (Index t = 0; t < piece.count; ++t) {
      std::copy_n(ratios.rows + t * ratios.stride, ratios.count,
                  trace.writable_row<float>(piece.first + t) + ratios.first);
    }
  });
  return trace;
}

Matrix best_components(const Model& model, const Matrix& x, const ScoreOptions& options) {
  const Index n = components_summed(model, options);
  const Frames data = frames_for(model, x);
  Matrix numbers(x.rows(), n, Type::f32, x.rate());
  parallel_blocks(x.rows(), 2 * block_frames, [&](Index first, Index count) {
    Buffer<std::int32_t> best(n, block_frames);
    data.for_each_block(first, count, model.points().centre,
                        [&](const FrameBlock& block, Index at) {
                          kernels::best_components(model.gaussians(), block, n, best.data());
                          for (Index t = 0; t < block.count; ++t) {
                            for (Index j = 0; j < n; ++j) {
                              numbers.writable_row<float>(at + t)[j] =
                                  static_cast<float>(best[j * block_frames + t]);
                            }
                          }
                        });
  });
  return numbers;
}

std::pair<Index, double> identify(const Model& background, const std::vector<Model>& models,
                                  const Matrix& x, const IdentifyOptions& options) {
  require(!models.empty(), Fault::empty, "the list of models is empty");
  const Scores scores = score(background, models, x, options);
  const auto best = std::max_element(scores.begin(), scores.end());
  return {*best >= options.threshold ? best - scores.begin() : -1, *best};
}

}  // namespace mess::gmm
