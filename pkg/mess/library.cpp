// What the Tcl library needs from C++. These commands are not part of the public interface.
#include "base/unicode.h"
#include "binding/reads.h"
#include "io/cache.h"
#include "io/file.h"
#include "io/lock.h"
#include "io/table.h"
#include "mess/evidence.h"
#include "mess/sources.h"
#include "mess/summary.h"
#include "packages.h"

namespace mess::tcl {
namespace {

using Words = std::vector<std::string>;

/// Calls `handler operand ... optionsDict`, with the defaults filled in. An operand that repeats
/// comes as a list, and a switch without a value as 1.
Tcl_Obj* run_scripted(Call& call, const std::string& handler) {
  const Ref words(Tcl_NewListObj(0, nullptr));
  const auto append = [&](Tcl_Obj* word) { Tcl_ListObjAppendElement(nullptr, words.get(), word); };
  append(new_text(handler));
  for (std::size_t i = 0; i < call.command().operands.size(); ++i) {
    if (call.command().operands[i].repeats) {
      append(Tcl_NewListObj(static_cast<int>(call.repeated().size()), call.repeated().data()));
    } else {
      append(call.operand(i) != nullptr ? call.operand(i) : Tcl_NewObj());
    }
  }
  Tcl_Obj* options = Tcl_NewDictObj();
  append(options);
  for (const OptionEntry& option : call.command().options) {
    Tcl_DictObjPut(nullptr, options, new_text(option.name), new_text(option.fallback));
  }
  for (const auto& [option, value] : call.options()) {
    Tcl_DictObjPut(nullptr, options, Ref(new_text(option->name)).get(),
                   value != nullptr ? value : Tcl_NewIntObj(1));
  }
  check(Tcl_EvalObjEx(call.interp(), words.get(), 0));
  return Tcl_GetObjResult(call.interp());
}

/// Each option is a list of its name, placeholder, default and help. The placeholder ?bool?
/// makes it a switch.
void define(Call& call, const std::string& usage, const std::string& summary,
            const std::vector<Words>& options, const std::string& handler) {
  Command command("mess", usage, summary);
  for (const Words& option : options) {
    require(option.size() == 4, Fault::args,
            "an option is a name, a placeholder, a default and help");
    command.options.push_back({option[0], option[1], option[2], option[3], nullptr});
  }
  command.run = [handler](Call& use) { return run_scripted(use, handler); };
  install(call.interp(), scripted_commands(call.interp()).emplace_back(std::move(command)));
}

/// A dict from the first field of each line to the second, which may hold spaces if it is a file.
std::vector<std::string> read_pairs(const io::Path& path, const std::string& fields) {
  require(std::count(fields.begin(), fields.end(), ' ') == 1, Fault::args, "name two fields");
  std::vector<std::string> dict;
  std::unordered_map<std::string, Index> lines;
  for (io::TableReader table(path, {fields, fields.ends_with(" file")}); table.next();) {
    const auto [first, is_new] = lines.emplace(table.fields()[0], table.line());
    if (!is_new) {
      table.reject("duplicate id ", quote(first->first), ", first on line ", first->second);
    }
    dict.insert(dict.end(), table.fields().begin(), table.fields().end());
  }
  return dict;
}

/// Matrices keep their front ends in the cache, so that a hit behaves as a miss does.
void remember_labelled(Call& call, const std::string& stamp, const std::string& recipe,
                       Tcl_Obj* handles) {
  std::vector<FrontEnd> fronts;
  for (Tcl_Obj* handle : handles_of(handles)) {
    fronts.push_back(call.registry().find(handle)->front_end);
  }
  io::remember(stamp, recipe, {from_tcl<Matrices>(call, handles), std::move(fronts)});
}

Tcl_Obj* recall_labelled(Call& call, const std::string& stamp, const std::string& recipe) {
  const io::Cached cached = io::recall(stamp, recipe);
  return list_of(std::ssize(cached.results), [&](Index i) {
    const auto object = std::make_shared<Boxed<Matrix>>(cached.results[i]);
    object->front_end = std::any_cast<const std::vector<FrontEnd>&>(cached.notes)[i];
    return call.registry().adopt(object);
  });
}

/// Whether a command works on objects alone: it is one of the seven packages' and takes no file, or
/// it only describes or unpins objects.
bool is_numeric(const Command& command) {
  if (command.module == "mess") {
    return command.verb == "info" || command.verb == "scope";
  }
  return std::none_of(command.operands.begin(), command.operands.end(), [](const Operand& operand) {
    return lower_case(operand.name).ends_with("file");
  });
}

/// Whatever slips through cannot reach a file either: a safe interpreter's words never become
/// paths.
void equip(Call& call, Tcl_Obj* name) {
  Tcl_Interp* sandbox = Tcl_GetSlave(call.interp(), Tcl_GetString(name));
  require(sandbox != nullptr && Tcl_IsSafe(sandbox) != 0, Fault::args,
          "expected a safe interpreter");
  for (const Table& table : tables()) {
    for (const Command& command : table.commands()) {
      if (is_numeric(command)) {
        install(sandbox, command);
      }
    }
  }
}

Tcl_Obj* run_locked(Call& call, const io::Path& file, Tcl_Obj* body) {
  const io::Lock lock(file);
  check(Tcl_EvalObjEx(call.interp(), body, 0));
  return Tcl_GetObjResult(call.interp());
}

Tcl_Obj* run_guarding(Call& call, const std::map<io::Path, std::string>& outputs, Tcl_Obj* body) {
  Reads::of(call.interp()).guarding(outputs, [&] { check(Tcl_EvalObjEx(call.interp(), body, 0)); });
  return Tcl_GetObjResult(call.interp());
}

Words run_recording(Call& call, Tcl_Obj* body) {
  const std::set<std::string> files =
      Reads::of(call.interp()).recording([&] { check(Tcl_EvalObjEx(call.interp(), body, 0)); });
  return {files.begin(), files.end()};
}

/// Empty for what is no regular file.
std::string digest_of_file(const io::Path& file) {
  const Watched unheard(nullptr);
  return io::identity_of(file) ? text(std::hash<std::string>()(io::read_file(file))) : "";
}

void add_file_commands(Table& table) {
  table.add("guarding outputs body", "Runs a script that may not read these files.", run_guarding);
  table.add("recording body", "Runs a script, and lists the files that it read.", run_recording);
  table.add("reading files", "Tells those two of files that are read by other means.",
            [](const std::vector<io::Path>& files) {
              std::ranges::for_each(files, io::announce_reading);
            });
  table.add("same a b", "Whether two names are of one file.", io::is_same_file);
  table.add("content file", "Text that differs if the file's bytes do.", digest_of_file);
  table.batch("-files", "stamp file", "Text that changes when the file does.", io::stamp_of);
  table.batch("-files", "settled file", "The same, once it can be known.", io::settled_stamp_of);
  table.add("locked file body", "Runs a script while no other process holds the file.", run_locked);
  table.add("write file text", "Replaces a file by UTF-8 text, in one step.",
            [](const io::Path& file, Tcl_Obj* text) {
              io::write_file(file, {text_of(text, Charset::utf8)});
            });
}

}  // namespace

std::deque<Command>& scripted_commands(Tcl_Interp* interp) {
  return interp_data<std::deque<Command>>(interp, "mess commands");
}

void add_library_commands(Table& table) {
  table.add("define usage summary options handler", "Adds a subcommand to mess.", define);
  add_file_commands(table);
  table.add("recall stamp recipe", "Matrices from the cache, or none.", recall_labelled);
  table.add("remember stamp recipe matrices", "Offers matrices to the cache.", remember_labelled);
  table.add("summary value", "The value as the shell echoes it.", summarise);
  table.add("pairs file fields", "Reads a list with two fields a line.", read_pairs);
  add_source_commands(table);
  add_evidence_command(table);
  table.add("unicode form text", "The text in one of Unicode's canonical forms.",
            [](UnicodeForm form, Tcl_Obj* text) {
              return new_text(normalised(text_of(text, Charset::utf8), form), Charset::utf8);
            });
  table.add("equip interp", "Gives a safe interpreter the numeric commands.", equip);
}

}  // namespace mess::tcl
