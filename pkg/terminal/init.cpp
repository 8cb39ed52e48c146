// The terminal's commands, for "mess shell" alone. They are a library of their own, so that no
// script has to load Readline.
#include "binding/tcl.h"
#include "terminal/editor.h"
#include "terminal/interrupt.h"

namespace mess::terminal {
namespace {

Tcl_Obj* from_terminal(const std::string& bytes) {
  Tcl_DString utf;
  Tcl_ExternalToUtfDString(nullptr, bytes.c_str(), -1, &utf);
  Tcl_Obj* value = Tcl_NewStringObj(Tcl_DStringValue(&utf), Tcl_DStringLength(&utf));
  Tcl_DStringFree(&utf);
  return value;
}

std::string to_terminal(Tcl_Obj* value) {
  Tcl_DString native;
  std::string bytes = Tcl_UtfToExternalDString(nullptr, Tcl_GetString(value), -1, &native);
  Tcl_DStringFree(&native);
  return bytes;
}

/// Calls `prefix before word`, which returns a list, or a break to ask for files.
Completer completer_of(Tcl_Interp* interp, Tcl_Obj* prefix) {
  return [=](const std::string& before,
             const std::string& word) -> std::optional<std::vector<std::string>> {
    Tcl_Obj* call = Tcl_DuplicateObj(prefix);
    Tcl_ListObjAppendElement(nullptr, call, from_terminal(before));
    Tcl_ListObjAppendElement(nullptr, call, from_terminal(word));
    Tcl_Size count = 0;
    Tcl_Obj** elements = nullptr;
    if (Tcl_EvalObjEx(interp, call, TCL_EVAL_GLOBAL) != TCL_OK ||
        Tcl_ListObjGetElements(nullptr, Tcl_GetObjResult(interp), &count, &elements) != TCL_OK) {
      return std::nullopt;
    }
    std::vector<std::string> words(count);
    for (Tcl_Size i = 0; i < count; ++i) {
      words[i] = to_terminal(elements[i]);
    }
    return words;
  };
}

/// `edit prompt completer`: a list of the line, or an empty list if there was none.
int edit(Tcl_Interp* interp, Tcl_Obj* const* words) {
  const auto line = edit_line(to_terminal(words[0]), completer_of(interp, words[1]));
  Tcl_Obj* text = line ? from_terminal(*line) : nullptr;
  Tcl_SetObjResult(interp, Tcl_NewListObj(line ? 1 : 0, &text));
  return TCL_OK;
}

/// `history file`
int history(Tcl_Interp* /*interp*/, Tcl_Obj* const* words) {
  keep_history_in(to_terminal(words[0]));
  return TCL_OK;
}

/// `direct child`, where an empty name gives Ctrl-C back.
int direct(Tcl_Interp* interp, Tcl_Obj* const* words) {
  const char* child = Tcl_GetString(words[0]);
  direct_interrupts(*child == '\0' ? nullptr : Tcl_GetChild(interp, child));
  return TCL_OK;
}

/// `interrupted`: whether Ctrl-C has come since this was last asked.
int interrupted(Tcl_Interp* interp, Tcl_Obj* const* /*words*/) {
  Tcl_SetObjResult(interp, Tcl_NewBooleanObj(was_interrupted()));
  forget_interrupts();
  return TCL_OK;
}

template <int (*Body)(Tcl_Interp*, Tcl_Obj* const*), int Operands>
void define(Tcl_Interp* home, const std::string& name) {
  const auto run = [](void* /*data*/, Tcl_Interp* interp, int count, Tcl_Obj* const* words) {
    if (count != Operands + 1) {
      Tcl_WrongNumArgs(interp, 1, words, "...");
      return TCL_ERROR;
    }
    return Body(interp, words + 1);
  };
  Tcl_CreateObjCommand(home, ("::mess::terminal::" + name).c_str(), run, nullptr, nullptr);
}

}  // namespace
}  // namespace mess::terminal

// Tcl derives this name from that of the file.
extern "C" __attribute__((visibility("default"))) int Messterminal_Init(Tcl_Interp* interp) {
  using namespace mess::terminal;
  if (Tcl_InitStubs(interp, TCL_VERSION, 0) == nullptr) {
    return TCL_ERROR;
  }
  define<edit, 2>(interp, "edit");
  define<history, 1>(interp, "history");
  define<direct, 1>(interp, "direct");
  define<interrupted, 0>(interp, "interrupted");
  return TCL_OK;
}
