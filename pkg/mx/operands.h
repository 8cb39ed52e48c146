// Operands that only Mx has: a matrix or a number, a formula, and a selection. Table entries take
// them by type, like any other.
#pragma once

#include "binding/table.h"
#include "mx/arrays/slice.h"
#include "mx/formulas/evaluate.h"

namespace mess::tcl {

void read(Call& call, Tcl_Obj* from, mx::Selection& to);

/// A number, a matrix, or a list of matrices to map over.
class MappedValue {
 public:
  MappedValue(Reading& reading, Tcl_Obj* word);
  mx::Value operator()(Index i) const { return matrices_ ? mx::Value((*matrices_)[i]) : number_; }

 private:
  double number_ = 0;
  std::optional<Mapped<Matrix>> matrices_;
};

/// A formula, with its variables read and its scripts run in the caller's frame.
class MappedExpression {
 public:
  MappedExpression(Reading& reading, Tcl_Obj* word);
  mx::Expression operator()(Index i) const;

 private:
  std::shared_ptr<const mx::Formula> formula_;
  std::vector<MappedValue> inputs_;
};

template <std::same_as<mx::Value> T, class Struct>
MappedValue read_parameter(Reading& reading) {
  return {reading, reading.next()};
}

template <std::same_as<mx::Expression> T, class Struct>
MappedExpression read_parameter(Reading& reading) {
  return {reading, reading.next()};
}

}  // namespace mess::tcl
