#include "mx/formulas/evaluate.h"

#include <numeric>

#include "memory/buffer.h"
#include "threads/parallel.h"

namespace mess::mx {
namespace {

using kernels::vector_room;

/// x[t - lag], with the end rows repeated.
Matrix lagged(const Matrix& x, Index lag) {
  Matrix result(x.rows(), x.cols(), x.type(), x.rate());
  const Index edge = std::min(std::abs(lag), x.rows());
  with_type(x.type(), [&]<class T>() {
    std::copy_n(x.row<T>(lag > 0 ? 0 : edge), (x.rows() - edge) * x.cols(),
                result.writable_row<T>(lag > 0 ? edge : 0));
    for (Index r = 0; r < edge; ++r) {
      std::copy_n(x.row<T>(lag > 0 ? 0 : x.rows() - 1), x.cols(),
                  result.writable_row<T>(lag > 0 ? r : x.rows() - 1 - r));
    }
  });
  return result;
}

/// Elements in a block: whole rows if they are short, and if possible whole vectors too.
Index block_size(const Matrix& result) {
  const Index aim = result.type() == Type::f32 ? 512 : 256;
  if (result.size() <= aim || result.cols() > aim) {
    return std::min(result.size(), aim);
  }
  const Index period = std::lcm(result.cols(), vector_room);
  return round_up(aim, period <= 2 * aim ? period : result.cols());
}

}  // namespace

/// A tree of operations as a list of steps over slots, each of which holds a block.
class Evaluation::Fusion {
 public:
  /// The result must not be empty.
  Fusion(Evaluation& evaluation, Index root, Matrix& result)
      : evaluation_(evaluation), result_(result), block_(block_size(result)) {
    slots_.reserve(root + 1);
    steps_.reserve(root + 1);
    gather(root);
  }

  template <class T>
  void run() {
    const Index task = 128 * block_;
    parallel_for(divide_up(result_.size(), task), [this, task](Index i) {
      run<T>(i * task, std::min((i + 1) * task, result_.size()));
    });
  }

 private:
  struct Slot {
    const Value* value = nullptr;  ///< none for a step's result
    const Matrix* same = nullptr;  ///< the value, if it has the result's type and columns
    bool constant = false;         ///< the same in every block
  };
  struct Step {
    const kernels::Operation* operation;
    std::array<Index, 3> from;
    Index to;
  };

  template <class T>
  void run(Index start, Index end) {
    const Index stride = round_up(block_, vector_room);
    Buffer<T> blocks(std::ssize(slots_), stride);
    T* const room = blocks.data();
    std::vector<const T*> at(slots_.size());
    for (Index first = start; first < end; first += block_) {
      const Index count = std::min(block_, end - first);
      const Index column = first % result_.cols();
      for (Index s = 0; s < std::ssize(slots_); ++s) {
        const Slot& slot = slots_[s];
        if (slot.value == nullptr || (first > start && slot.constant)) {
          continue;
        }
        const Index place = slot.same != nullptr && slot.same->rows() == 1 ? column : first;
        if (slot.same != nullptr && place + count <= slot.same->size()) {
          at[s] = slot.same->row<T>() + place;
        } else {
          spread(*slot.value, result_.cols(), first, count, room + s * stride);
          at[s] = room + s * stride;
        }
      }
      for (const Step& step : steps_) {
        T* to =
            &step == &steps_.back() ? result_.writable_row<T>() + first : room + step.to * stride;
        (*step.operation)(at[step.from[0]], at[step.from[1]], at[step.from[2]], to, count);
        at[step.to] = to;
      }
    }
  }

  /// Returns the slot that will hold the node's value.
  Index gather(Index position) {
    if (const Term& term = evaluation_.terms_[position]; term.value) {
      const bool full = term.layout.rows == result_.rows() && term.layout.cols == result_.cols();
      const bool same = term.layout.cols == result_.cols() && term.layout.type == result_.type();
      slots_.push_back({&*term.value, same ? std::get_if<Matrix>(&*term.value) : nullptr,
                        !full && term.layout.rows == 1 && block_ % term.layout.cols == 0});
      return std::ssize(slots_) - 1;
    }
    const Node& node = evaluation_.nodes_[position];
    Step step{node.operation, {}, -1};
    for (Index i = 0; i < node.operation->arity; ++i) {
      step.from[i] = gather(node.operands[i]);
      // The result overwrites an operand, unless a later block needs that.
      const Slot& operand = slots_[step.from[i]];
      step.to = operand.constant ? step.to : step.from[i];
    }
    if (step.to < 0) {
      step.to = std::ssize(slots_);
      slots_.emplace_back();
    }
    steps_.push_back(step);
    return step.to;
  }

  Evaluation& evaluation_;
  Matrix& result_;
  Index block_;
  std::vector<Slot> slots_;
  std::vector<Step> steps_;
};

Evaluation::Evaluation(const Expression& expression) : nodes_(expression.nodes()) {
  terms_.reserve(nodes_.size());
  for (const Node& node : nodes_) {
    terms_.push_back(node.recurs ? Term{} : term_of(node, expression));
  }
}

Evaluation::Term Evaluation::term_of(const Node& node, const Expression& expression) {
  const auto known = [](Value value) { return Term{layout_of(value), std::move(value)}; };
  switch (node.kind) {
    case Node::Kind::input: return known(expression.input(node.index));
    case Node::Kind::operation: return operation_term(node);
    case Node::Kind::function: return known(node.function(as_matrix(value_of(node.operands[0]))));
    case Node::Kind::lag: {
      const Value& operand = value_of(node.operands[0]);
      const Matrix* x = std::get_if<Matrix>(&operand);
      return known(x != nullptr ? lagged(*x, node.index) : operand);
    }
    default: return known(node.number);
  }
}

Evaluation::Term Evaluation::operation_term(const Node& node) {
  const std::span operands(node.operands.data(), node.operation->arity);
  const auto is_number = [&](Index i) {
    return terms_[i].value && std::holds_alternative<double>(*terms_[i].value);
  };
  if (std::all_of(operands.begin(), operands.end(), is_number)) {
    const auto number = [&](Index i) { return &std::get<double>(*terms_[node.operands[i]].value); };
    double result = 0;
    (*node.operation)(number(0), number(1), number(2), &result, 1);
    return {{}, result};
  }
  Layout layout = terms_[operands[0]].layout;
  for (const Index i : operands.subspan(1)) {
    layout = combined(layout, terms_[i].layout);
  }
  for (const Index i : operands) {
    const Layout& own = terms_[i].layout;
    if (own.rows != layout.rows || own.cols != layout.cols || own.type != layout.type) {
      value_of(i);
    }
  }
  return {layout, std::nullopt};
}

const Value& Evaluation::value_of(Index node) {
  Term& term = terms_[node];
  if (!term.value) {
    Matrix result(term.layout.rows, term.layout.cols, term.layout.type, term.layout.rate);
    if (result.size() > 0) {
      with_type(result.type(), [&]<class T>() { Fusion(*this, node, result).run<T>(); });
    }
    term.value = std::move(result);
  }
  return *term.value;
}

Value value_of(const Expression& expression) {
  require(!expression.nodes().back().recurs, Fault::args,
          "bad formula: y is only known in the formula of a recursion");
  return Evaluation(expression).value_of(std::ssize(expression.nodes()) - 1);
}

Matrix evaluate(const Expression& expression) { return as_matrix(value_of(expression)); }

template <char Operator>
Matrix arithmetic(const Value& a, const Value& b) {
  static const auto formula = std::make_shared<const Formula>(text("$a", Operator, "$b"));
  return evaluate({formula, {a, b}});
}

template Matrix arithmetic<'+'>(const Value&, const Value&);
template Matrix arithmetic<'-'>(const Value&, const Value&);
template Matrix arithmetic<'*'>(const Value&, const Value&);
template Matrix arithmetic<'/'>(const Value&, const Value&);

}  // namespace mess::mx
