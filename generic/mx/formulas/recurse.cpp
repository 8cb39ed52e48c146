#include "mx/formulas/recurse.h"

#include "base/cancel.h"
#include "memory/buffer.h"

namespace mess::mx {
namespace {

/// The values of the nodes that an operation on y takes, but that do not depend on y themselves.
using Drivers = std::vector<std::pair<Index, Value>>;

template <class T>
class Recursion {
 public:
  Recursion(const std::vector<Node>& nodes, const Drivers& drivers, const Value& start,
            const Layout& layout)
      : rows_(layout.rows), cols_(layout.cols), tracks_(nodes.size()) {
    Index memory = 1;
    for (const Node& node : nodes) {
      memory = std::max(memory, node.kind == Node::Kind::output ? std::min(node.index, rows_) : 0);
    }
    T* const past = room(memory + rows_);
    for (Index r = 0; r < memory; ++r) {
      spread(start, cols_, 0, cols_, past + r * cols_);
    }
    output_ = past + memory * cols_;

    for (const auto& [node, value] : drivers) {
      const Index rows = layout_of(value).rows;
      tracks_[node] = {room(rows), rows == 1 ? 0 : cols_};
      spread(value, cols_, 0, rows * cols_, tracks_[node].first);
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Node& node = nodes[i];
      if (node.kind == Node::Kind::output) {
        tracks_[i] = {output_ - std::min(node.index, rows_) * cols_, cols_};
      } else if (node.recurs) {
        tracks_[i] = i + 1 == nodes.size() ? Track{output_, cols_} : Track{room(1), 0};
        steps_.push_back({node.operation, tracks_[node.operands[0]], tracks_[node.operands[1]],
                          tracks_[node.operands[2]], tracks_[i]});
      }
    }
    if (steps_.empty()) {  // a bare y[t-k] is copied
      const Track lagged = tracks_.back();
      steps_.push_back({kernels::find_operation("+", 1), lagged, lagged, lagged, {output_, cols_}});
    }
    for (Step& step : steps_) {
      step.count = step.operation->template filled<T>(cols_);
    }
  }

  /// Whole vectors spill over the end of a row, into rows of y that are yet to be computed.
  void run(T* result) const {
    for (Index t = 0; t < rows_; ++t) {
      check_cancelled(t);
      for (const Step& step : steps_) {
        (*step.operation)(step.a.at(t), step.b.at(t), step.c.at(t), step.out.at(t), step.count);
      }
    }
    std::copy_n(output_, rows_ * cols_, result);
  }

 private:
  /// Where a node's value lies at each row.
  struct Track {
    T* first;
    Index stride;
    T* at(Index t) const { return first + t * stride; }
  };
  struct Step {
    const kernels::Operation* operation;
    Track a;
    Track b;
    Track c;
    Track out;
    Index count = 0;
  };

  T* room(Index rows) {
    return buffers_.emplace_back(Buffer<T>::zeros(rows * cols_ + kernels::vector_room)).data();
  }

  Index rows_;
  Index cols_;
  T* output_ = nullptr;
  std::vector<Buffer<T>> buffers_;
  std::vector<Track> tracks_;
  std::vector<Step> steps_;
};

}  // namespace

Matrix recurse(const Expression& formula, const Expression& start) {
  const std::vector<Node>& nodes = formula.nodes();
  require(nodes.back().recurs, Fault::args,
          "bad formula: a recursion must use its own output, as in y[t-1]");
  const Value before = value_of(start);
  Layout layout = layout_of(before);
  bool has_matrix = std::holds_alternative<Matrix>(before);
  Evaluation evaluation(formula);
  Drivers drivers;
  for (const Node& node : nodes) {
    const bool is_step = node.recurs && node.kind == Node::Kind::operation;
    for (const Index i : std::span(node.operands.data(), is_step ? node.operation->arity : 0)) {
      if (!nodes[i].recurs) {
        const Value& value = drivers.emplace_back(i, evaluation.value_of(i)).second;
        layout = combined(layout, layout_of(value));
        has_matrix = has_matrix || std::holds_alternative<Matrix>(value);
      }
    }
  }
  require(has_matrix, Fault::shape, "a recursion needs a matrix, to give it its number of rows");
  Matrix result(layout.rows, layout.cols, layout.type, layout.rate);
  if (result.size() > 0) {
    with_type(layout.type, [&]<class T>() {
      Recursion<T>(nodes, drivers, before, layout).run(result.writable_row<T>());
    });
  }
  return result;
}

}  // namespace mess::mx
