#include "binding/accumulators.h"

namespace mess::tcl {
namespace {

constexpr const char* sharer = "::mess::share_accumulation";

}  // namespace

bool shares_accumulation(const Call& call) {
  return Tcl_FindCommand(call.interp(), sharer, nullptr, 0) != nullptr;
}

Tcl_Obj* accumulate(Call& call, Tcl_Obj* prefix, Tcl_Obj* data) {
  const bool is_shared = shares_accumulation(call);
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
