#include "binding/call.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/cancel.h"
#include "base/error.h"

namespace mess::tcl {
namespace {

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

bool is_number(Tcl_Obj* word) {
  double value = 0;
  return Tcl_GetDoubleFromObj(nullptr, word, &value) == TCL_OK;
}

/// The word with one dash, if it has the form of an option.
std::optional<std::string_view> as_flag(Tcl_Obj* value) {
  std::string_view word = word_of(value).value_or("");
  word.remove_prefix(word.starts_with("--") ? 1 : 0);
  return word.size() > 1 && word[0] == '-' && is_letter(word[1]) && !is_number(value)
             ? std::optional(word)
             : std::nullopt;
}

/// A stray handle, list or number is a mistake, and must not become the name of a variable.
bool could_name_variable(Tcl_Obj* value) {
  const std::string_view word = word_of(value).value_or("");
  const std::string_view name = word.substr(0, word.find('('));
  return !word.empty() && name.find_first_of("# \t\n") == std::string_view::npos &&
         !is_number(value);
}

/// The option of that name, if its value may be left out.
const OptionEntry* switch_named(const Command& command, std::string_view flag) {
  for (const OptionEntry& option : command.options) {
    if (option.name == flag && option.placeholder == "?bool?") {
      return &option;
    }
  }
  return nullptr;
}

bool is_boolean(Tcl_Obj* value) {
  static constexpr std::array words{"0", "1", "no", "yes", "false", "true", "off", "on"};
  return std::find(words.begin(), words.end(), word_of(value).value_or("")) != words.end();
}

}  // namespace

Call::Call(Tcl_Interp* interp, Registry& registry, const Command& command,
           std::span<Tcl_Obj* const> words)
    : interp_(interp),
      registry_(registry),
      command_(command),
      operands_(places_.data(), command.operands.size()) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_last = i + 1 == words.size();
    const std::optional<std::string_view> flag =
        is_handle(words[i]) ? std::nullopt : as_flag(words[i]);
    if (const OptionEntry* option = flag ? switch_named(command, *flag) : nullptr) {
      // While an operand is missing, the next word is that operand, even if it reads 1.
      const bool has_value = !is_last && is_boolean(words[i + 1]) && !lacks_operand();
      options_.emplace_back(option, has_value ? words[++i] : nullptr);
    } else if (flag && take_flag(*flag, is_last ? nullptr : words[i + 1])) {
      ++i;
    } else if (take_operand(words[i], is_last)) {
      continue;
    } else if (flag) {
      reject_flag(*flag);
    } else if (is_last && command.has_result && could_name_variable(words[i])) {
      result_variable_ = words[i];
    } else {
      // A misspelt option ahead of the operands was taken for one of them.
      for (Tcl_Obj* operand : operands_) {
        if (operand != nullptr && as_flag(operand)) {
          reject_flag(*as_flag(operand));
        }
      }
      reject_count();
    }
  }
  if (lacks_operand()) {
    reject_count();
  }
}

bool Call::lacks_operand() const {
  for (std::size_t i = 0; i < operands_.size(); ++i) {
    if (operands_[i] == nullptr && !command_.operands[i].optional) {
      return true;
    }
  }
  return false;
}

bool Call::take_flag(std::string_view word, Tcl_Obj* value) {
  const auto& options = command_.options;
  const auto& operands = command_.operands;
  const auto option =
      std::find_if(options.begin(), options.end(), [&](const auto& o) { return o.name == word; });
  const auto operand =
      std::find_if(operands.begin(), operands.end(), [&](const auto& o) { return o.flag == word; });
  const bool is_batch_flag = word == command_.batch_flag;
  if (option == options.end() && operand == operands.end() && !is_batch_flag) {
    return false;
  }
  require(value != nullptr, Fault::args, "value for \"", word, "\" missing");
  if (option != options.end()) {
    options_.emplace_back(&*option, value);
    return true;
  }
  Tcl_Obj*& place = is_batch_flag ? operands_.back() : operands_[operand - operands.begin()];
  if (place != nullptr) {
    reject_count();
  }
  place = value;
  batched_ = batched_ || is_batch_flag;
  return true;
}

bool Call::take_operand(Tcl_Obj* word, bool is_last) {
  for (std::size_t i = 0; i < operands_.size(); ++i) {
    const Operand& operand = command_.operands[i];
    if (operands_[i] == nullptr && operand.flag.empty()) {
      operands_[i] = word;
    } else if (!operand.repeats || as_flag(word) ||
               (is_last && command_.has_result && could_name_variable(word))) {
      continue;
    }
    if (operand.repeats) {
      repeated_.push_back(word);
    }
    return true;
  }
  return false;
}

void Call::reject_flag(std::string_view word) const {
  std::string known = command_.batch_flag;
  const auto add = [&](const std::string& name) {
    known += known.empty() || name.empty() ? name : ", " + name;
  };
  for (const Operand& operand : command_.operands) {
    add(operand.flag);
  }
  for (const OptionEntry& option : command_.options) {
    add(option.name);
  }
  fail(Fault::args, "bad option ", quote(word), ": ",
       known.empty() ? quote(command_.name()) + " has none" : "must be " + known);
}

void Call::reject_count() const {
  fail(Fault::args, "wrong # args: should be \"", command_.synopsis(), "\"");
}

void Call::assign_options(void* options) {
  for (const auto& [option, value] : options_) {
    try {
      option->assign(*this, value, options);
    } catch (const Error& error) {
      fail(error.fault(), "bad value for ", option->name, ": ", error.what());
    }
  }
}

const std::shared_ptr<Object>& Call::find(Tcl_Obj* handle, const Kind& kind) {
  const std::shared_ptr<Object>& object = registry_.find(handle, &kind);
  front_ends_.note(*object);
  const Index bytes = object->bytes();
  operand_bytes_ += bytes < 65536 ? bytes : bytes * command_.traits.passes;
  return object;
}

Tcl_Obj* Call::adopt(std::shared_ptr<Object> result) {
  result->front_end = front_ends_.of(*result);
  return registry_.adopt(std::move(result));
}

void Call::finish(Tcl_Obj* result) const {
  if (result != nullptr && result_variable_ == nullptr) {
    Tcl_SetObjResult(interp_, result);
    return;
  }
  if (result != nullptr) {
    const Ref held(result);
    check_cancelled();
    const Tcl_Obj* stored =
        Tcl_ObjSetVar2(interp_, result_variable_, nullptr, result, TCL_LEAVE_ERR_MSG);
    check(stored != nullptr ? TCL_OK : TCL_ERROR);
  }
  Tcl_ResetResult(interp_);
}

}  // namespace mess::tcl
