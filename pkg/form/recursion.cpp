#include "form/tables.h"
#include "mx/formulas/recurse.h"
#include "mx/operands.h"

namespace mess::tcl {

void add_recursion_commands(Table& table) {
  table.map("recurse formula -from start",
            "A recursive filter: each row y[t] from a formula with y[t-1], y[t-2], ...",
            mx::recurse);
}

}  // namespace mess::tcl
