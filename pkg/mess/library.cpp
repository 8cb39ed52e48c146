// What the Tcl library needs from C++. These commands are not part of the public interface.
#include "mess/library.h"

#include "base/unicode.h"
#include "binding/accumulators.h"
#include "binding/package.h"
#include "binding/reads.h"
#include "det/trials/score_sheet.h"
#include "gmm/shards.h"
#include "io/files/cache.h"
#include "io/files/file.h"
#include "io/files/lock.h"
#include "io/text/table.h"
#include "mess/evidence.h"
#include "mess/signals.h"
#include "mess/sources.h"
#include "mess/summary.h"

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

struct Declared {
  Words files;
  bool loads = false;
  std::map<std::string, std::string> program;
};

/// Each option is a list of its name, placeholder, default and help. The placeholder ?bool?
/// makes it a switch.
void define(Call& call, const std::string& usage, const std::string& summary,
            const std::vector<Words>& options, const std::string& handler,
            const Declared& declared) {
  Command command("mess", usage, summary, {.sandbox = false, .loads = declared.loads});
  command.program = declared.program;
  for (Operand& operand : command.operands) {
    operand.is_file = std::ranges::count(declared.files, operand.name) > 0;
  }
  for (const Words& option : options) {
    require(option.size() == 4, Fault::args,
            "an option is a name, a placeholder, a default and help");
    command.options.push_back({option[0], option[1], option[2], option[3], nullptr});
  }
  command.run = [handler](Call& use) { return run_scripted(use, handler); };
  install(call.interp(), scripted_commands(call.interp()).emplace_back(std::move(command)));
}

struct PairOptions {
  bool spaces = false;
};

/// A dict from the first field of each line to the second.
std::vector<std::string> read_pairs(const io::Path& path, const std::string& fields,
                                    const PairOptions& options) {
  require(std::count(fields.begin(), fields.end(), ' ') == 1, Fault::args, "name two fields");
  std::vector<std::string> dict;
  std::unordered_map<std::string, Index> lines;
  for (io::TableReader table(path, {fields, options.spaces}); table.next();) {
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

/// Whatever slips through cannot reach a file either: a safe interpreter's words never become
/// paths.
void equip(Call& call, Tcl_Obj* name) {
  Tcl_Interp* sandbox = Tcl_GetChild(call.interp(), Tcl_GetString(name));
  require(sandbox != nullptr && Tcl_IsSafe(sandbox) != 0, Fault::args,
          "expected a safe interpreter");
  for (const Command* command : compiled_commands()) {
    if (command->is_in_sandbox()) {
      install(sandbox, *command);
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

void install_all(Tcl_Interp* interp, const Table& table) {
  for (const Command& command : table.commands()) {
    install(interp, command);
  }
}

void install_package(Call& call, const std::string& name) {
  for (const Package* package : Package::all()) {
    if (package->name() == name) {
      install_all(call.interp(), package->table());
    }
  }
}

std::map<std::string, std::string> package_summaries() {
  std::map<std::string, std::string> summaries;
  for (const Package* package : Package::all()) {
    summaries[package->name()] = package->summary();
  }
  return summaries;
}

/// Text that differs unless the matrices are the very same, for as long as the first ones live.
std::string address_of(const Matrices& matrices) {
  std::string addresses;
  for (const Matrix& x : matrices) {
    addresses += text(static_cast<const void*>(x.row<float>()), x.shape(), ' ');
  }
  return text(std::hash<std::string>()(addresses));
}

bool is_finite(const Matrix& x) {
  try {
    require_finite(x, "", largest_squarable);
    return true;
  } catch (const Error&) {
    return false;
  }
}

void add_cluster_commands(Table& table) {
  table.add("shards data most", "The frames, cut into lists of matrices.", gmm::cut_shards);
  table.add("address data", "Text that stands for these very matrices.", address_of);
  table.add("merge sheets", "A score sheet with the scores of all.", sum_of<det::Sheet>);
  add_signal_commands(table);
}

void add_library_commands(Table& table) {
  table.add("install package", "Creates a package's commands.", install_package);
  table.add("packages", "A dict from each package to its summary.", package_summaries);
  table.add("define usage summary options handler", "Adds a subcommand to mess.", define,
            {{"-files", &Declared::files, "the operands that name files or folders"},
             {"-loads", &Declared::loads, "whether it only returns what its file holds"},
             {"-program", &Declared::program, "a dict for the program"}});
  table.add("field text", "The text as a field of a CSV file.", [](Tcl_Obj* cell) {
    return new_text(io::as_field(text_of(cell, Charset::utf8), ','), Charset::utf8);
  });
  add_cluster_commands(table);
  add_file_commands(table);
  table.add("recall stamp recipe", "Matrices from the cache, or none.", recall_labelled);
  table.add("remember stamp recipe matrices", "Offers matrices to the cache.", remember_labelled);
  table.map("finite x", "Whether it has no NaN, and nothing too large to use.", is_finite);
  table.add("summary value", "The value as the shell echoes it.", summarise);
  table.add("pairs file fields", "Reads a list with two fields a line.", read_pairs,
            {{"-spaces", &PairOptions::spaces, "the second may hold spaces, as a path does"}});
  add_source_commands(table);
  add_evidence_command(table);
  table.add("unicode form text", "The text in one of Unicode's canonical forms.",
            [](UnicodeForm form, Tcl_Obj* text) {
              return new_text(normalised(text_of(text, Charset::utf8), form), Charset::utf8);
            });
  table.add("equip interp", "Gives a safe interpreter the numeric commands.", equip);
}

}  // namespace

void install_library(Tcl_Interp* interp) {
  static const Table& table = *[] {
    auto* made = new Table("mess::library", {});
    add_library_commands(*made);
    return made;
  }();
  install_all(interp, table);
}

}  // namespace mess::tcl
