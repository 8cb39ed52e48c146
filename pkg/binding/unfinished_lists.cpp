#include "binding/unfinished_lists.h"

#include <algorithm>

#include "base/cancel.h"

namespace mess::tcl {
namespace {

/// A list that nothing else refers to, or null.
thread_local Tcl_Obj* leftovers = nullptr;

void free_at_exit(void* /*data*/) { const Ref freed(std::exchange(leftovers, nullptr)); }

}  // namespace

void free_later(Tcl_Obj* list) {
  if (leftovers == nullptr) {
    leftovers = Tcl_NewListObj(0, nullptr);
    Tcl_CreateThreadExitHandler(free_at_exit, nullptr);
  }
  Tcl_ListObjAppendElement(nullptr, leftovers, list);
}

void free_leftovers() {
  if (leftovers == nullptr) {
    return;
  }
  // Taken out first, since a check for a cancel can run a script.
  const Ref all(std::exchange(leftovers, nullptr));
  Tcl_DeleteThreadExitHandler(free_at_exit, nullptr);
  const std::span<Tcl_Obj*> lists = elements_of(all.get());
  try {
    constexpr int at_once = 16;
    for (Tcl_Obj* list : lists) {
      for (auto left = static_cast<int>(elements_of(list).size()); left > 0; left -= at_once) {
        check_cancelled();
        Tcl_ListObjReplace(nullptr, list, std::max(left - at_once, 0), at_once, 0, nullptr);
      }
    }
  } catch (const Cancelled&) {
    std::for_each(lists.begin(), lists.end(), free_later);
    throw;
  }
}

}  // namespace mess::tcl
