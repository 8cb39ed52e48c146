#include "gmm/statistics.h"

#include <array>

#include "threads/parallel.h"

namespace mess::gmm {
namespace {

Likelihood evaluate(const Model& model, const Frames& data, Index first, Index count,
                    const kernels::MomentSums* sums) {
  Likelihood total;
  data.for_each_block(
      first, count, model.points().centre, [&](const kernels::FrameBlock& block, Index /*at*/) {
        std::array<float, kernels::block_frames> log_likelihoods{};
        kernels::mixture_likelihoods(model.gaussians(), block, log_likelihoods.data(), sums);
        total += checked_sum(log_likelihoods.data(), block.count);
      });
  return total;
}

}  // namespace

Statistics::Statistics(const Record& record)
    : moments(record),
      likelihood{record.number("likelihood"), static_cast<double>(record.count("frames"))} {}

Record Statistics::record() const {
  return moments.record().set("likelihood", likelihood.sum).set("frames", likelihood.frames);
}

Statistics& Statistics::operator+=(const Statistics& other) {
  moments += other.moments;
  likelihood += other.likelihood;
  return *this;
}

// shards.cpp walks the same tree, and must change with it.
Statistics collect(const Model& model, const Frames& data, const FrameRange& range) {
  data.require_dims(model.dims(), "the model");
  return parallel_sum(
      range.count.value_or(data.count()), frames_per_task, [&](Index first, Index count) {
        Statistics part(model);
        const kernels::MomentSums sums = part.moments.sums(model.points().rows.row<float>());
        part.likelihood = evaluate(model, data, range.first + first, count, &sums);
        return part;
      });
}

Likelihood likelihood(const Model& model, const Frames& data, const FrameRange& range) {
  data.require_dims(model.dims(), "the model");
  return parallel_sum(range.count.value_or(data.count()), frames_per_task,
                      [&](Index first, Index count) {
                        return evaluate(model, data, range.first + first, count, nullptr);
                      });
}

}  // namespace mess::gmm
