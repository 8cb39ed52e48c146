// The commands of one package. An entry is a usage line, a summary, a function and its options.
#pragma once

#include <deque>

#include "binding/codec.h"
#include "binding/invoke.h"
#include "binding/options.h"

namespace mess::tcl {

/// An options struct is a function's last parameter: an aggregate that no operand converts to.
template <class T>
concept OptionsStruct =
    std::is_aggregate_v<T> && !Held<T> && !std::is_same_v<T, Numbers> && !is_a<T, Several>;

template <class Result, class... Parameters>
auto options_struct(Result (* /*function*/)(Parameters...)) {
  using Last = std::remove_cvref_t<
      std::tuple_element_t<sizeof...(Parameters), std::tuple<NoOptions, Parameters...>>>;
  return std::type_identity<std::conditional_t<OptionsStruct<Last>, Last, NoOptions>>();
}

template <class Function>
using OptionsOf = Options<typename decltype(options_struct(+std::declval<Function>()))::type>;

class Table {
 public:
  Table(std::string module, const Traits& usual) : module_(std::move(module)), usual_(usual) {}

  /// The package's kinds of object that "mess save" takes.
  template <Held... T>
  void saves() {
    (codecs_.push_back(codec_of<T>()), ...);
  }

  /// A command that runs once.
  template <class Function>
  void add(const char* usage, const char* summary, Function&& function,
           const OptionsOf<Function>& options = {}) {
    enter(usage, summary, +function, options);
  }

  /// Any matrix operand may be a list, and then so is the result. Runs on worker threads.
  template <class Function>
  void map(const char* usage, const char* summary, Function&& function,
           const OptionsOf<Function>& options = {}) {
    enter(usage, summary, +function, options).maps = true;
  }

  /// Like `map`, for a function of audio that can also be a stage of a system's front end.
  template <class Function>
  void stage(const char* usage, const char* summary, Function&& function,
             const OptionsOf<Function>& options = {}) {
    map(usage, summary, function, options);
    commands_.back().as_stage = [plain = +function](Call& call) {
      return bind_all_but_first<typename decltype(options_struct(plain))::type>(call, plain);
    };
  }

  /// The flag, such as -each, takes a list in place of the last operand, which is a matrix or a
  /// file. Runs on worker threads.
  template <class Function>
  void batch(const char* flag, const char* usage, const char* summary, Function&& function,
             const OptionsOf<Function>& options = {}) {
    enter(usage, summary, +function, options).batch_flag = flag;
  }

  /// Of the last entry, to be set where they differ from the package's.
  Traits& traits() { return commands_.back().traits; }

  const std::vector<Codec>& codecs() const { return codecs_; }
  const std::deque<Command>& commands() const { return commands_; }

 private:
  template <class Struct, class Result, class... Parameters>
  Command& enter(const char* usage, const char* summary, Result (*function)(Parameters...),
                 const Options<Struct>& options) {
    Command& command = commands_.emplace_back(module_, usage, summary, usual_);
    command.options.assign(options.begin(), options.end());
    auto next = command.operands.begin();
    [[maybe_unused]] const auto note = [&]<class T>() {
      if constexpr (!std::is_same_v<T, Call> && !std::is_same_v<T, Struct>) {
        next++->is_file = names_files<T>();
      }
    };
    (note.template operator()<std::remove_cvref_t<Parameters>>(), ...);
    // After an optional operand with no flag, a variable's name could not be told from it.
    command.has_result = !std::is_void_v<Result>;
    for (const Operand& operand : command.operands) {
      command.has_result &= !operand.optional || !operand.flag.empty();
    }
    command.run = [function](Call& call) { return invoke<Struct>(call, function); };
    return command;
  }

  std::string module_;
  Traits usual_;
  std::vector<Codec> codecs_;
  std::deque<Command> commands_;
};

}  // namespace mess::tcl
