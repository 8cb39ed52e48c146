#include "binding/holders.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <unordered_set>
#include <vector>

#define HAVE_UNISTD_H 1  // or Tcl's header declares that file's functions itself
#include <tclInt.h>

#include "io/files/file.h"

namespace mess::tcl {
namespace {

/// Copies memory through a pipe, so that a bad address is a failure and no crash.
class Peephole {
 public:
  Peephole() : Peephole(opened()) {}

  /// At most a page.
  bool copy(const void* from, void* to, std::size_t count) const {
    const ssize_t sent = syscall(SYS_write, in_.descriptor(), from, count);
    return sent > 0 && ::read(out_.descriptor(), to, sent) == static_cast<ssize_t>(count);
  }

 private:
  explicit Peephole(std::array<int, 2> ends) : out_(ends[0]), in_(ends[1]) {}

  static std::array<int, 2> opened() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      io::fail_on_file("open", "a pipe");
    }
    return ends;
  }

  io::File out_;
  io::File in_;
};

template <class Visit>
void for_each_entry(Tcl_HashTable& table, const Visit& visit) {
  Tcl_HashSearch search;
  for (Tcl_HashEntry* entry = Tcl_FirstHashEntry(&table, &search); entry != nullptr;
       entry = Tcl_NextHashEntry(&search)) {
    visit(entry);
  }
}

/// A list of the interpreter's children, and one of the scripts that it keeps for later.
constexpr const char* children_and_callbacks = R"(::apply {{} {
    set scripts [lmap name [interp aliases] {interp alias {} $name}]
    lappend scripts [lmap id [after info] {after info $id}]
    foreach channel [chan names] {
        foreach event {readable writable} {catch {lappend scripts [chan event $channel $event]}}
    }
    for {set classes ::oo::object} {[llength $classes]} {} {
        set classes [lassign $classes class]
        lappend classes {*}[info class subclasses $class]
        catch {lappend scripts [info class constructor $class] [info class destructor $class]}
        foreach {kind owners} [list class [list $class] object [info class instances $class]] {
            foreach owner $owners {
                foreach name [info $kind methods $owner -private] {
                    switch [info $kind methodtype $owner $name] {
                        method  {lappend scripts [info $kind definition $owner $name]}
                        forward {lappend scripts [info $kind forward $owner $name]}
                    }
                }
            }
        }
    }
    set widgets {}
    catch {winfo id .; set widgets .}
    while {[llength $widgets]} {
        set widgets [lassign $widgets widget]
        lappend widgets {*}[winfo children $widget]
        lappend scripts [lmap event [bind $widget] {bind $widget $event}]
        catch {lappend scripts [$widget cget -command]}
    }
    list [interp slaves] $scripts
}})";

class Search {
 public:
  explicit Search(const std::function<void(std::string_view)>& visit) : visit_(visit) {}

  void in_family(Tcl_Interp* interp) {
    auto& inside = *reinterpret_cast<Interp*>(interp);
    in_value(inside.objResultPtr);
    in_namespace(*inside.globalNsPtr);
    in_frames(inside.framePtr);
    for_each_entry(inside.varTraces, [&](Tcl_HashEntry* entry) {
      in_traces(static_cast<const VarTrace*>(Tcl_GetHashValue(entry)));
    });
    // A coroutine that is running has been called from another stack.
    for (const ExecEnv* stack = inside.execEnvPtr; stack != nullptr;
         stack = stack->corPtr != nullptr ? stack->corPtr->callerEEPtr : nullptr) {
      in_stack(*stack);
      in_frames(stack->corPtr != nullptr ? stack->corPtr->caller.framePtr : nullptr);
    }
    if (Tcl_IsSafe(interp) != 0) {  // it runs no script of ours
      return;
    }
    const Ref found = quietly(interp, children_and_callbacks);
    const std::span<Tcl_Obj*> both = elements_of(found.get());
    in_value(both[1]);
    kept_.push_back(found);
    for (Tcl_Obj* name : elements_of(both[0])) {
      const Ref path(Tcl_NewListObj(1, &name));
      in_family(Tcl_GetChild(interp, Tcl_GetString(path.get())));
    }
  }

  /// Where Tcl's own C code keeps a word that it is putting together.
  [[gnu::noinline]] void in_c_stack() {
    __builtin_unwind_init();  // puts the registers there
    std::array<Tcl_Obj*, 64> words{};
    for (auto at = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - 64;
         at < c_stack().second; at += sizeof words) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      peephole_.copy(reinterpret_cast<void*>(at), words.data(),
                     std::min(sizeof words, c_stack().second - at));
      std::ranges::for_each(words, [&](Tcl_Obj* word) { in_word(word); });
    }
  }

  /// All coroutines have one function to delete them, by which they are known.
  void learn_coroutines(Tcl_Interp* interp) {
    quietly(interp, "::coroutine ::mess-probe ::yield");
    Tcl_CmdInfo info;
    Tcl_GetCommandInfo(interp, "::mess-probe", &info);
    delete_coroutine_ = info.deleteProc;
    quietly(interp, "::mess-probe");
  }

 private:
  /// The script's result. The interpreter's own result and error stay as they were.
  static Ref quietly(Tcl_Interp* interp, const char* script) {
    Tcl_InterpState state = Tcl_SaveInterpState(interp, TCL_OK);
    if (const int code = Tcl_EvalEx(interp, script, -1, TCL_EVAL_GLOBAL); code != TCL_OK) {
      Tcl_DiscardInterpState(state);
      throw ScriptExit{code};
    }
    const Ref result(Tcl_GetObjResult(interp));
    Tcl_RestoreInterpState(interp, state);
    return result;
  }

  void in_value(Tcl_Obj* start) {
    static const Tcl_ObjType* const unicode = Tcl_GetObjType("string");
    for (pending_.push_back(start); !pending_.empty();) {
      Tcl_Obj* value = pending_.back();
      pending_.pop_back();
      if (value == nullptr) {
        continue;
      }
      if (!is_list(value) && !is_dict(value)) {
        if (value->bytes != nullptr || value->typePtr == unicode) {
          visit_(string_of(value));
        }
      } else if (value->refCount < 2 || opened_.insert(value).second) {
        open_container(value);
      }
    }
  }

  void open_container(Tcl_Obj* value) {
    if (is_list(value)) {
      const std::span<Tcl_Obj*> elements = elements_of(value);
      pending_.insert(pending_.end(), elements.begin(), elements.end());
      return;
    }
    Tcl_DictSearch search;
    Tcl_Obj* key = nullptr;
    Tcl_Obj* item = nullptr;
    int done = 0;
    for (Tcl_DictObjFirst(nullptr, value, &search, &key, &item, &done); done == 0;
         Tcl_DictObjNext(&search, &key, &item, &done)) {
      pending_.insert(pending_.end(), {key, item});
    }
  }

  void in_variable(const Var& variable) {
    if (TclIsVarScalar(&variable)) {
      in_value(variable.value.objPtr);
    } else if (TclIsVarArray(&variable)) {
      in_variables(variable.value.tablePtr);
    }
  }

  void in_variables(TclVarHashTable* variables) {
    if (variables == nullptr) {
      return;
    }
    for_each_entry(variables->table, [&](Tcl_HashEntry* entry) {
      const Var& variable = *reinterpret_cast<const Var*>(reinterpret_cast<const char*>(entry) -
                                                          offsetof(VarInHash, entry));
      // The last error's trace quotes the words of its commands.
      if (!TclIsVarUndefined(&variable) && string_of(entry->key.objPtr) != "errorInfo") {
        in_value(entry->key.objPtr);
        in_variable(variable);
      }
    });
  }

  /// Also those that an `uplevel` hides.
  void in_frames(const CallFrame* frame) {
    for (; frame != nullptr; frame = frame->callerPtr) {
      in_variables(frame->varTablePtr);
      for (const Var& local : std::span(frame->compiledLocals, frame->numCompiledLocals)) {
        in_variable(local);
      }
    }
  }

  void in_namespace(Namespace& space) {
    if (std::string_view(space.fullName) != "::tcl") {  // it has the history of typed commands
      in_variables(&space.varTable);
    }
    for_each_entry(space.cmdTable, [&](Tcl_HashEntry* entry) {
      visit_(static_cast<const char*>(Tcl_GetHashKey(&space.cmdTable, entry)));
      in_command(*static_cast<::Command*>(Tcl_GetHashValue(entry)));
    });
    for_each_entry(space.childTable, [&](Tcl_HashEntry* entry) {
      in_namespace(*static_cast<Namespace*>(Tcl_GetHashValue(entry)));
    });
  }

  /// A script's trace has its text at the end of a short record, whose form Tcl does not declare.
  template <class Trace>
  void in_traces(const Trace* trace) {
    constexpr std::size_t longest_head = 64;
    for (; trace != nullptr; trace = trace->nextPtr) {
      const auto* record = static_cast<const char*>(trace->clientData);
      std::string text;
      for (char next = 0; record != nullptr && peephole_.copy(record + text.size(), &next, 1) &&
                          (next != 0 || text.size() < longest_head);) {
        text += next;
      }
      visit_(text);
    }
  }

  void in_command(::Command& command) {
    in_traces(command.tracePtr);
    const auto token = reinterpret_cast<Tcl_Command>(&command);
    if (Tcl_Obj* map = nullptr;
        Tcl_IsEnsemble(token) != 0 && Tcl_GetEnsembleMappingDict(nullptr, token, &map) == TCL_OK) {
      in_value(map);
    }
    if (command.deleteProc == delete_coroutine_) {
      const auto& coroutine = *static_cast<const CoroutineData*>(command.objClientData);
      if (COR_IS_SUSPENDED(&coroutine)) {
        in_stack(*coroutine.eePtr);
        in_frames(coroutine.running.framePtr);
      }
    } else if (const Proc* proc = TclIsProc(&command)) {
      in_value(proc->bodyPtr);
      for (const CompiledLocal* local = proc->firstLocalPtr; local != nullptr;
           local = local->nextPtr) {
        in_value(local->defValuePtr);
      }
    }
  }

  void in_stack(const ExecEnv& stack) {
    for (const ExecStack* block = stack.execStackPtr; block != nullptr; block = block->prevPtr) {
      for (Tcl_Obj* const* word = block->stackWords; word <= block->tosPtr; ++word) {
        in_word(*word);
      }
    }
    for (const NRE_callback* step = stack.callbackPtr; step != nullptr; step = step->nextPtr) {
      for (void* word : step->data) {
        in_word(static_cast<Tcl_Obj*>(word));
      }
    }
  }

  /// A stack mixes values with other words. Taking one of those for a value only keeps too much.
  void in_word(Tcl_Obj* word) {
    static const Tcl_ObjType* const unicode = Tcl_GetObjType("string");
    constexpr std::size_t page = 4096;
    const auto address = reinterpret_cast<std::uintptr_t>(word);
    const auto [lowest, highest] = c_stack();
    Tcl_Obj copy;
    if (address < page || address >> 56 != 0 || (address >= lowest && address < highest) ||
        !tried_.insert(word).second || !peephole_.copy(word, &copy, sizeof copy)) {
      return;
    }
    // Tcl gives a freed value the length -1. One that is still being built has no references yet.
    if (copy.refCount < 0 || copy.length < 0) {
      return;
    }
    if (is_list(&copy) || is_dict(&copy) || copy.typePtr == unicode) {
      explicit_bzero(&copy, sizeof copy);  // or a later search could take it for a value
      in_value(word);
      return;
    }
    std::string text;
    for (std::array<char, page> piece; copy.bytes != nullptr && std::ssize(text) < copy.length;) {
      const std::string_view got(piece.data(), std::min(page, copy.length - text.size()));
      if (!peephole_.copy(copy.bytes + text.size(), piece.data(), got.size()) ||
          got.find('\0') != std::string_view::npos) {
        return;  // Tcl's strings have no null bytes
      }
      text += got;
    }
    visit_(text);
  }

  const std::function<void(std::string_view)>& visit_;
  Tcl_CmdDeleteProc* delete_coroutine_ = nullptr;
  Peephole peephole_;
  std::vector<Tcl_Obj*> pending_;
  std::unordered_set<const Tcl_Obj*> opened_;
  std::unordered_set<const Tcl_Obj*> tried_;
  std::vector<Ref> kept_;  ///< so that no later value has the address of one that was opened
};

}  // namespace

void for_each_held_text(Tcl_Interp* interp, const std::function<void(std::string_view)>& visit) {
  while (Tcl_GetParent(interp) != nullptr) {
    interp = Tcl_GetParent(interp);
  }
  Search search(visit);
  search.learn_coroutines(interp);
  search.in_family(interp);
  search.in_c_stack();
}

std::pair<std::uintptr_t, std::uintptr_t> c_stack() {
  thread_local const auto bounds = [] {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    std::size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &bottom, &size);
      pthread_attr_destroy(&attributes);
    }
    const auto lowest = reinterpret_cast<std::uintptr_t>(bottom);
    return std::pair(lowest, lowest + size);
  }();
  return bounds;
}

}  // namespace mess::tcl
