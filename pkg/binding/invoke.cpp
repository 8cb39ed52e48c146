#include "binding/invoke.h"

namespace mess::tcl {

void for_each_item(Index length, bool may_abandon, const std::function<void(Index)>& body) {
  if (may_abandon) {
    run_abandonable([length, body] { for_each_item(length, false, body); });
    return;
  }
  parallel_for(length, [&](Index i) {
    try {
      body(i);
    } catch (const Error& error) {
      // A file's name says more than its place in the list.
      if (length == 1 || error.fault() == Fault::io || error.fault() == Fault::format) {
        throw;
      }
      fail(error.fault(), error.what(), " (list element ", i, ")");
    }
  });
}

}  // namespace mess::tcl
