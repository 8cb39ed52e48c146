// One use of a command: its words sorted into operands, options and a result variable.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "binding/command.h"

namespace mess::tcl {

class Call {
 public:
  /// Fails if the words do not fit the command. Never pins a handle.
  Call(Tcl_Interp* interp, Registry& registry, const Command& command,
       std::span<Tcl_Obj* const> words);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  Tcl_Interp* interp() const { return interp_; }
  Registry& registry() const { return registry_; }
  const Command& command() const { return command_; }

  /// Null if it is optional and was left out.
  Tcl_Obj* operand(std::size_t index) const { return operands_[index]; }
  /// The words of the operand that repeats.
  const std::vector<Tcl_Obj*>& repeated() const { return repeated_; }
  /// Whether the operand was given as a list, through the command's batch flag.
  bool is_batch(std::size_t index) const { return batched_ && index + 1 == operands_.size(); }

  /// The options that were given, in order.
  const std::vector<std::pair<const OptionEntry*, Tcl_Obj*>>& options() const { return options_; }
  /// Stores them in the command's options struct.
  void assign_options(void* options);

  /// The object of a handle among the words, valid until a script runs.
  const std::shared_ptr<Object>& find(Tcl_Obj* handle, const Kind& kind);
  /// Whether the objects found so far are so large that one pass over them may take long.
  bool is_large() const { return operand_bytes_ >= Index{16} << 20; }
  /// A handle for a result, which takes the front end of the objects found so far.
  Tcl_Obj* adopt(std::shared_ptr<Object> result);

  /// Returns the result, or sets the result variable to it.
  void finish(Tcl_Obj* result) const;

 private:
  bool lacks_operand() const;
  bool take_flag(std::string_view word, Tcl_Obj* value);
  bool take_operand(Tcl_Obj* word, bool is_last);
  [[noreturn]] void reject_flag(std::string_view word) const;
  [[noreturn]] void reject_count() const;

  Tcl_Interp* interp_;
  Registry& registry_;
  const Command& command_;
  CallFrontEnds front_ends_{*this};
  std::array<Tcl_Obj*, most_operands> places_{};
  std::span<Tcl_Obj*> operands_;
  std::vector<Tcl_Obj*> repeated_;
  std::vector<std::pair<const OptionEntry*, Tcl_Obj*>> options_;
  Tcl_Obj* result_variable_ = nullptr;
  bool batched_ = false;
  Index operand_bytes_ = 0;
};

}  // namespace mess::tcl
