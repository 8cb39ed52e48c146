// What a command's entry declares of it, beyond its words. "mess describe" gives all of it.
#pragma once

#include <string>
#include <vector>

#include "base/index.h"

namespace mess::tcl {

/// What a command does with the front ends of its operands.
enum class FrontEndRule {
  passes,      ///< hands them on to its results
  checks,      ///< the same, and refuses a model and features that differ in them
  parameters,  ///< as `checks`, but its matrices are a model's parameters, and not frames
  forgets      ///< its results have none
};
inline std::vector<std::string> names_of(FrontEndRule /*rule*/) {
  return {"passes", "checks", "parameters", "forgets"};
}

struct Traits {
  FrontEndRule front_end = FrontEndRule::passes;
  /// The short-term analysis that it or its stream runs, which labels its results.
  const char* analysis = "";
  /// A trained system may use it. Taking a file rules that out.
  bool sandbox = true;
  /// It only reads its file and returns what that holds, so a system may name it in `needs`.
  bool loads = false;
  /// It makes an accumulator of its last operand, so that other processes can each take a part.
  bool accumulates = false;
  /// Roughly how many plain passes over its operands its longest unbroken step is worth.
  Index passes = 1;
};

}  // namespace mess::tcl
