#include "binding/accumulators.h"

#include "binding/package.h"

namespace mess::tcl {
namespace {

constexpr const char* sharer = "::mess::share_accumulation";

/// A proc may depend on variables that another process lacks, and an option on the whole data.
bool can_be_shared(std::span<Tcl_Obj*> prefix) {
  return std::ranges::any_of(compiled_commands(), [&](const Command* command) {
    return command->traits.accumulates && prefix.size() == command->operands.size() + 1 &&
           word_of(prefix[0]) == command->module && word_of(prefix[1]) == command->verb;
  });
}

}  // namespace

bool shares_accumulation(const Call& call) {
  return Tcl_FindCommand(call.interp(), sharer, nullptr, 0) != nullptr;
}

Tcl_Obj* accumulate(Call& call, Tcl_Obj* prefix, Tcl_Obj* data) {
  const bool is_shared = shares_accumulation(call) && can_be_shared(elements_of(prefix));
  const Ref held(prefix);
  std::vector<Tcl_Obj*> words;
  if (is_shared) {
    words = {new_text(sharer), prefix};
  } else {
    words.assign(elements_of(prefix).begin(), elements_of(prefix).end());
  }
  words.push_back(data);
  check(Tcl_EvalObjEx(call.interp(), Ref(new_list_of(words)).get(), 0));
  Tcl_Obj* result = Tcl_GetObjResult(call.interp());
  return is_shared ? result : Tcl_NewListObj(1, &result);
}

}  // namespace mess::tcl
