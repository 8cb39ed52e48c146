// A command whose input comes in chunks. A stream keeps what later rows still need, and leaves the
// arithmetic to the batch functions, so its output, joined up, is theirs.
#pragma once

#include <functional>

#include "form/temporal/iir.h"

namespace mess::form {

/// All that a stream remembers.
struct Progress {
  Matrices held;      ///< the tail of each input
  Index dropped = 0;  ///< rows of the first input that came before its tail
  Index given = 0;    ///< rows of output so far
  IirState recursion{};

  /// Removes the first rows of a tail, and returns them.
  Matrix take(Index input, Index count);
};

struct FeedOptions {
  bool flush = false;  ///< these are the last chunks
};

class Stream {
 public:
  static constexpr Kind kind{"stream", "stream"};

  /// Gives the rows that the tails now settle, and takes away what it no longer needs.
  using Stage = std::function<Matrix(Progress&, bool flush)>;

  /// `inputs` have no rows; one with no columns takes its width and rate from the first chunk.
  /// `delay` is the most rows of input that a row waits for, and `limit` the largest usable value.
  Stream(Matrices inputs, Stage stage, Index delay = 0, double limit = 1e300)
      : progress_{std::move(inputs)}, stage_(std::move(stage)), delay_(delay), limit_(limit) {}

  /// Takes a chunk for each input. A failure leaves the stream as it was.
  Matrix feed(const Matrices& chunks, const FeedOptions& options);

  Index bytes() const;
  Facts facts() const;

 private:
  Progress progress_;
  Stage stage_;
  Index delay_;
  double limit_;
  bool flushed_ = false;
};

/// Row i of an output comes from `length` rows of input from i step on, and from those around them.
struct Reach {
  Index step = 1;
  Index length = 1;
  Index before = 0;
  Index after = 0;
  Index group = 1;  ///< rows of output that share all their context
};

/// `count` rows, from `first` on, of what a batch function gives for `tail`.
using TailRows = std::function<Matrix(const Matrix& tail, Index first, Index count, IirState&)>;

/// The stream of a batch function of that reach. `input` and `limit` are as for Stream.
Stream windowed_stream(const Reach& reach, const TailRows& rows, const Matrix& input = {},
                       double limit = 1e300);

}  // namespace mess::form
