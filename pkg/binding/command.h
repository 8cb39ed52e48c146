// A command's table entry, which drives its parsing, its "wrong # args" message and its help.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "binding/handles.h"
#include "binding/traits.h"

namespace mess::tcl {

class Call;

using Stage = std::function<Matrix(const Matrix&)>;

constexpr std::size_t most_operands = 8;

struct Operand {
  std::string name;
  std::string flag;  ///< if set, the operand follows this word and not its place
  bool optional = false;
  bool repeats = false;
  bool is_file = false;
};

struct OptionEntry {
  std::string name;
  std::string placeholder;
  std::string fallback;  ///< the default, as text; empty if there is none
  std::string help;
  /// Stores a value in the command's options struct.
  std::function<void(Call&, Tcl_Obj*, void*)> assign;
};

struct Command {
  /// `usage` is the verb and its operands: "name", "?optional?", "repeated ...", "?any? ...",
  /// "-flag name" or "?-flag optional?".
  Command(const std::string& module_name, std::string_view usage, std::string what,
          const Traits& usual);

  std::string name() const { return module + ' ' + verb; }
  std::string synopsis() const;
  std::string help() const;
  /// With the batch flag, if it has one.
  std::vector<OptionEntry> all_options() const;
  bool is_in_sandbox() const;

  std::string module;
  std::string verb;
  std::string summary;
  std::vector<Operand> operands;
  std::vector<OptionEntry> options;
  std::string batch_flag;   ///< gives a list in place of the last operand, as -each does
  bool maps = false;        ///< every matrix operand may be a list
  bool has_result = false;  ///< so a last word may name a variable for it
  Traits traits;
  /// For a subcommand of the program, what that needs to know; see library/core/options.tcl.
  std::map<std::string, std::string> program;
  /// Returns the result, or null for none.
  std::function<Tcl_Obj*(Call&)> run;
  /// If set, reads all words but the first operand, and returns the command as a function of that.
  std::function<Stage(Call&)> as_stage;
};

/// Makes `module verb` a subcommand of that ensemble. The entry must outlive the interpreter.
void install(Tcl_Interp* interp, const Command& command);

/// Runs the body, turning any exception into a Tcl error with a MESS error code.
int guarded(Tcl_Interp* interp, const Command* command, const std::function<void()>& body);

}  // namespace mess::tcl
