// Operands that take accumulators, which pool by adding up.
#pragma once

#include "binding/invoke.h"

namespace mess::tcl {

/// The step of training that passes over the data: a list of what `prefix part` gives for each of
/// some parts of it. A training task on a cluster shares those out; elsewhere there is one.
Tcl_Obj* accumulate(Call& call, Tcl_Obj* prefix, Tcl_Obj* data);
bool shares_accumulation(const Call& call);

/// Whether the value is a handle of type T, or a list that starts with one.
template <Held T>
bool holds(Call& call, Tcl_Obj* value) {
  const std::vector<Tcl_Obj*> handles = handles_of(value);
  return !handles.empty() && call.registry().find(handles[0])->kind() == T::kind;
}

template <Held T>
T sum_of(const std::vector<T>& parts) {
  require(!parts.empty(), Fault::empty, "there is nothing to add up");
  T sum = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) {
    sum += parts[i];
  }
  return sum;
}

/// The body of each package's `add`: every word is an accumulator or a list of them.
template <Held T>
T add_up(const Several<std::vector<T>>& words) {
  std::vector<T> parts;
  for (const std::vector<T>& word : words) {
    parts.insert(parts.end(), word.begin(), word.end());
  }
  return sum_of(parts);
}

}  // namespace mess::tcl
