#include "binding/command.h"

#include <algorithm>
#include <iomanip>
#include <new>
#include <sstream>
#include <system_error>

#include "base/cancel.h"
#include "base/error.h"
#include "binding/call.h"
#include "binding/holders.h"
#include "binding/pins.h"
#include "binding/reads.h"
#include "binding/unfinished_lists.h"

namespace mess::tcl {
namespace {

int report(Tcl_Interp* interp, const Command* command, Fault fault, std::string_view message) {
  Tcl_SetObjResult(interp, new_text(message));
  const std::string name = command != nullptr ? command->name() : "";
  Tcl_SetErrorCode(interp, "MESS", fault_name(fault), name.c_str(), nullptr);
  return TCL_ERROR;
}

/// Whether the script has been cancelled. If so, the interpreter holds Tcl's own error for that.
bool is_cancelled(Tcl_Interp* interp) {
  // A request to cancel takes effect only when the asynchronous handlers run.
  if (Tcl_AsyncReady() != 0) {
    Tcl_AsyncInvoke(nullptr, TCL_OK);
  }
  return Tcl_Canceled(interp, TCL_LEAVE_ERR_MSG) != TCL_OK;
}

/// Tcl's recursion limit does not know the size of the C stack, on which commands with a body nest.
void require_stack() {
  const auto [lowest, highest] = c_stack();
  const std::uintptr_t reserve = std::min<std::uintptr_t>(256 << 10, (highest - lowest) / 4);
  require(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) > lowest + reserve,
          Fault::limit, "too many nested evaluations for the stack (infinite loop?)");
}

/// A command in one interpreter.
struct Installed {
  const Command& command;
  Registry& registry;
  Reads& reads;
};

int dispatch(void* entry, Tcl_Interp* interp, int count, Tcl_Obj* const* words) {
  const Installed installed = *static_cast<const Installed*>(entry);
  Registry& registry = installed.registry;
  const Index earlier_pins = registry.pins();
  const auto run = [&] {
    require_stack();
    Watch watch([interp] { return is_cancelled(interp); });
    watch.before_reading = [&](const io::Path& file) { installed.reads.note(file); };
    const Watched watched(&watch);
    free_leftovers();
    Call call(interp, registry, installed.command, {words + 1, words + count});
    call.finish(installed.command.run(call));
    if (registry.is_sweep_due()) {
      sweep(interp, registry);
    }
  };
  const int code = guarded(interp, &installed.command, std::cref(run));
  if (code == TCL_ERROR) {
    registry.release_pins_after(earlier_pins);
  }
  return code;
}

}  // namespace

Command::Command(const std::string& module_name, std::string_view usage, std::string what,
                 const Traits& usual)
    : module(module_name), summary(std::move(what)), traits(usual) {
  std::istringstream words{std::string(usage)};
  words >> verb;
  std::string flag;
  for (std::string word; words >> word;) {
    if (word == "..." && !operands.empty()) {
      operands.back().repeats = true;
      continue;
    }
    const bool optional = std::erase(word, '?') > 0;
    if (word.starts_with('-')) {
      flag = word;
    } else {
      operands.push_back({word, std::exchange(flag, ""), optional});
    }
  }
  require(operands.size() <= most_operands, Fault::limit, "too many operands for ", verb);
}

std::string Command::synopsis() const {
  std::string line = name();
  for (const Operand& operand : operands) {
    const std::string words = (operand.flag.empty() ? "" : operand.flag + ' ') + operand.name;
    line += operand.optional ? "" : ' ' + words;
    if (operand.optional || operand.repeats) {
      line += " ?" + words + (operand.repeats ? " ...?" : "?");
    }
  }
  for (const OptionEntry& option : options) {
    line += " ?" + option.name + ' ' + option.placeholder + '?';
  }
  return line + (has_result ? " ?resultVar?" : "");
}

std::string Command::help() const {
  std::string page = synopsis() + "\n\n" + summary + (maps ? " Maps over lists.\n" : "\n");
  for (const OptionEntry& option : all_options()) {
    page += text("\n  ", std::left, std::setw(22), option.name + ' ' + option.placeholder, " ",
                 option.help, option.fallback.empty() ? "" : " (default " + option.fallback + ")");
  }
  page.resize(page.find_last_not_of('\n') + 1);
  return page;
}

std::vector<OptionEntry> Command::all_options() const {
  std::vector<OptionEntry> all = options;
  if (!batch_flag.empty()) {
    all.insert(all.begin(),
               {batch_flag, "list", "",
                "in place of " + operands.back().name + ": gives a list of results", nullptr});
  }
  return all;
}

bool Command::is_in_sandbox() const {
  return traits.sandbox && std::ranges::none_of(operands, &Operand::is_file);
}

void install(Tcl_Interp* interp, const Command& command) {
  std::string flat = command.module;
  std::ranges::replace(flat, ':', '_');
  const std::string home = "::mess::commands::" + flat;
  if (Tcl_FindNamespace(interp, home.c_str(), nullptr, 0) == nullptr) {
    Tcl_Namespace* space = Tcl_CreateNamespace(interp, home.c_str(), nullptr, nullptr);
    check(space == nullptr ? TCL_ERROR : Tcl_Export(interp, space, "*", 0));
    // No unique prefixes: a script that used one would break when a subcommand is added.
    Tcl_CreateEnsemble(interp, ("::" + command.module).c_str(), space, 0);
  }
  Tcl_CreateObjCommand(interp, (home + "::" + command.verb).c_str(), dispatch,
                       new Installed{command, Registry::of(interp), Reads::of(interp)},
                       [](void* entry) { delete static_cast<Installed*>(entry); });
}

int guarded(Tcl_Interp* interp, const Command* command, const std::function<void()>& body) {
  try {
    body();
    return TCL_OK;
  } catch (const ScriptExit& exit) {
    return exit.code;
  } catch (const Cancelled&) {
    return TCL_ERROR;
  } catch (const Error& error) {
    return report(interp, command, error.fault(), error.what());
  } catch (const std::bad_alloc&) {
    return report(interp, command, Fault::limit, "out of memory");
  } catch (const std::system_error& error) {
    const bool no_thread = error.code() == std::errc::resource_unavailable_try_again;
    return report(interp, command, no_thread ? Fault::limit : Fault::io, error.what());
  } catch (const std::exception& error) {
    return report(interp, command, Fault::limit, error.what());
  }
}

}  // namespace mess::tcl
