#include "form/streams/stream.h"

#include <algorithm>
#include <utility>

#include "base/cancel.h"
#include "mx/arrays/shape.h"

namespace mess::form {
namespace {

/// An empty chunk may have any shape, and changes nothing but a tail that has no width yet.
Matrix with_chunk(const Matrix& tail, const Matrix& chunk) {
  require(chunk.cols() > 0 || chunk.rows() == 0, Fault::empty, "the chunk has no columns");
  if (tail.cols() == 0 || chunk.rows() == 0) {
    return tail.cols() == 0 ? chunk : tail;
  }
  require(chunk.cols() == tail.cols(), Fault::shape, "the stream takes chunks of width ",
          tail.cols(), ", not ", chunk.shape());
  return mx::join_rows({tail, chunk});
}

}  // namespace

Matrix Progress::take(Index input, Index count) {
  Matrix& tail = held[input];
  if (count == 0) {
    return mx::rows(tail, 0, 0);
  }
  dropped += input == 0 ? count : 0;
  const Matrix all = std::exchange(tail, mx::rows(tail, count, tail.rows() - count));
  return count == all.rows() ? all : mx::rows(all, 0, count);
}

Matrix Stream::feed(const Matrices& chunks, const FeedOptions& options) {
  require(!flushed_, Fault::value, "the stream has been flushed, and takes no more");
  require(chunks.size() == progress_.held.size(), Fault::args,
          "the stream takes a chunk for each input, and has ", progress_.held.size(), ", not ",
          chunks.size());
  Progress next = progress_;
  bool started = true;
  Index waiting = 0;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    require_finite(chunks[i], "the chunk", limit_);
    next.held[i] = with_chunk(next.held[i], chunks[i]);
    started = started && next.held[i].cols() > 0;
    waiting += next.held[i].rows();
  }
  require(started || !options.flush || waiting == 0, Fault::shape,
          "cannot flush the stream: one input has rows, and another has had none");
  Matrix output = started ? stage_(next, options.flush) : Matrix();
  next.given += output.rows();
  check_cancelled();
  progress_ = std::move(next);
  flushed_ = options.flush;
  return output;
}

Index Stream::bytes() const {
  Index sum = progress_.recursion.bytes();
  for (const Matrix& tail : progress_.held) {
    sum += tail.bytes();
  }
  return sum;
}

Facts Stream::facts() const {
  return {{"taken", progress_.dropped + progress_.held[0].rows()},
          {"given", progress_.given},
          {"delay", delay_}};
}

Stream windowed_stream(const Reach& reach, const TailRows& rows, const Matrix& input,
                       double limit) {
  const auto stage = [reach, rows](Progress& progress, bool flush) {
    const Index taken = progress.dropped + progress.held[0].rows();
    const Index spare = taken - reach.length - (flush ? 0 : reach.after);
    const Index covered = spare < 0 ? 0 : spare / reach.step + 1;
    const Index settled = flush ? covered : covered / reach.group * reach.group;
    Matrix output = rows(progress.held[0], progress.given - progress.dropped / reach.step,
                         settled - progress.given, progress.recursion);
    // The tail starts where a group does, so that the batch function cuts it as it would the whole.
    const Index period = reach.step * reach.group;
    const Index start =
        std::clamp<Index>(settled * reach.step - reach.before, 0, taken) / period * period;
    progress.take(0, start - progress.dropped);
    return output;
  };
  return {{input}, stage, reach.after + (reach.group - 1) * reach.step, limit};
}

}  // namespace mess::form
