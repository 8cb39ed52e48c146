// The value of a formula. Element-wise operations of one shape and type are fused: they run
// together over blocks that stay in the cache, and make no matrix but the last.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mx/formulas/formula.h"

namespace mess::mx {

/// A formula with a value for each of its inputs.
class Expression {
 public:
  Expression(std::shared_ptr<const Formula> formula, std::vector<Value> inputs)
      : formula_(std::move(formula)), inputs_(std::move(inputs)) {}

  const std::vector<Node>& nodes() const { return formula_->nodes; }
  const Value& input(Index index) const { return inputs_[index]; }

 private:
  std::shared_ptr<const Formula> formula_;
  std::vector<Value> inputs_;
};

/// The parts of an expression that do not depend on y.
class Evaluation {
 public:
  explicit Evaluation(const Expression& expression);

  const Value& value_of(Index node);

 private:
  struct Term {
    Layout layout;
    std::optional<Value> value;  ///< none while an operation waits to be fused
  };
  class Fusion;

  Term term_of(const Node& node, const Expression& expression);
  Term operation_term(const Node& node);

  const std::vector<Node>& nodes_;
  std::vector<Term> terms_;
};

/// Fails if the formula uses y.
Value value_of(const Expression& expression);
Matrix evaluate(const Expression& expression);

/// a + b, a - b, a * b or a / b.
template <char Operator>
Matrix arithmetic(const Value& a, const Value& b);

}  // namespace mess::mx
