// The syntax of formulas: Tcl's expr over matrices, with reductions and lags. See
// doc/reference/mx.md.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/arrays/elementwise.h"
#include "mx/arrays/broadcast.h"

namespace mess::mx {

struct Node {
  enum class Kind {
    number,
    input,      ///< the input at `index`
    operation,  ///< element by element
    function,   ///< of a whole matrix
    lag,        ///< the operand `index` rows earlier
    output      ///< y[t - index]
  };

  Kind kind = Kind::number;
  double number = 0;
  Index index = 0;
  const kernels::Operation* operation = nullptr;
  Value (*function)(const Matrix&) = nullptr;
  std::array<Index, 3> operands{};  ///< earlier nodes; an operation repeats its last to fill this
  bool recurs = false;              ///< depends on the output
};

struct Formula {
  explicit Formula(std::string_view text);

  /// A tree, with each node after its operands, so that the last is the root.
  std::vector<Node> nodes;
  /// What the caller must give values for, as written: "$x", "${a b}", "$r($i)" or "[script]".
  std::vector<std::string> inputs;
};

}  // namespace mess::mx
