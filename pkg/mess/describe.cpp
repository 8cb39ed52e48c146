#include "mess/describe.h"

#include <iomanip>

#include "binding/package.h"

namespace mess::tcl {
namespace {

using Entries = std::map<std::string, Tcl_Obj*>;

/// The one command that the words name, where a verb alone is one of mess; or else those of the
/// module, or all.
std::pair<std::vector<const Command*>, bool> commands_for(Call& call, const Word& module,
                                                          const Word& verb) {
  const std::string topic = module.value_or("") + (verb ? ' ' + *verb : "");
  std::vector<const Command*> commands = compiled_commands();
  auto place = commands.begin();
  for (const Command& command : scripted_commands(call.interp())) {
    place = commands.insert(place, &command) + 1;
  }
  std::stable_partition(commands.begin(), commands.end(),
                        [](const Command* c) { return c->module == "mess"; });
  std::vector<const Command*> found;
  for (const Command* command : commands) {
    if (command->name() == topic || command->name() == "mess " + topic) {
      return {{command}, true};
    }
    if (topic.empty() || command->module == lower_case(topic)) {
      found.push_back(command);
    }
  }
  require(!found.empty(), Fault::args, "no help for ", quote(topic),
          ": \"mess help\" lists the commands");
  return {found, false};
}

Tcl_Obj* description(Call& call, const Command& command) {
  std::vector<Entries> operands;
  for (const Operand& operand : command.operands) {
    operands.push_back({{"name", write(operand.name)},
                        {"flag", write(operand.flag)},
                        {"optional", write(operand.optional)},
                        {"repeats", write(operand.repeats)},
                        {"file", write(operand.is_file)}});
  }
  Tcl_Obj* options = Tcl_NewDictObj();
  for (const OptionEntry& option : command.all_options()) {
    const Facts facts{
        {"value", option.placeholder}, {"default", option.fallback}, {"help", option.help}};
    Tcl_DictObjPut(nullptr, options, write(option.name), write(facts));
  }
  const Traits& traits = command.traits;
  return to_tcl(call, Entries{{"summary", write(command.summary)},
                              {"synopsis", write(command.synopsis())},
                              {"operands", to_tcl(call, operands)},
                              {"options", options},
                              {"maps", write(command.maps)},
                              {"sandbox", write(command.is_in_sandbox())},
                              {"loads", write(traits.loads)},
                              {"accumulates", write(traits.accumulates)},
                              {"analysis", new_text(traits.analysis)},
                              {"front_end", write(shown(traits.front_end))},
                              {"program", to_tcl(call, command.program)}});
}

}  // namespace

std::string help(Call& call, const Word& module, const Word& verb) {
  const auto [commands, is_one] = commands_for(call, module, verb);
  std::string index;
  for (const Command* command : commands) {
    index += text(index.empty() ? "" : "\n", std::left, std::setw(20), command->name(), " ",
                  command->summary);
  }
  return is_one ? commands[0]->help() : index;
}

Tcl_Obj* describe_commands(Call& call, const Word& module, const Word& verb) {
  const auto [commands, is_one] = commands_for(call, module, verb);
  if (is_one) {
    return description(call, *commands[0]);
  }
  Tcl_Obj* all = Tcl_NewDictObj();
  for (const Command* command : commands) {
    Tcl_DictObjPut(nullptr, all, write(command->name()), description(call, *command));
  }
  return all;
}

}  // namespace mess::tcl
