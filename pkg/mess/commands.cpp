// The commands that apply to objects of every package.
#include "binding/accumulators.h"
#include "binding/package.h"
#include "binding/pins.h"
#include "io/files/cache.h"
#include "mess/describe.h"
#include "mess/saving.h"

namespace mess::tcl {
namespace {

void destroy(Call& call, const Several<Tcl_Obj*>& words) {
  std::vector<Tcl_Obj*> handles;
  for (Tcl_Obj* word : words) {
    const std::vector<Tcl_Obj*> some = handles_of(word);
    handles.insert(handles.end(), some.begin(), some.end());
  }
  call.registry().destroy(handles);
}

Facts info(Call& call, Tcl_Obj* handle) {
  const std::shared_ptr<Object> object = call.registry().find(handle);
  Facts facts = object->facts();
  facts.insert(facts.begin(), {"kind", std::string(object->kind().tag)});
  facts.emplace_back("bytes", object->bytes());
  return facts;
}

struct ObjectsOptions {
  Switch pinned;
};

Tcl_Obj* objects(Call& call, const ObjectsOptions& options) {
  sweep(call.interp(), call.registry());
  return options.pinned.is_on ? to_tcl(call, call.registry().pinned())
                              : write(call.registry().census());
}

Index threads(const std::optional<Index>& count) {
  if (count) {
    set_thread_count(*count);
  }
  return thread_count();
}

void add_mess_commands(Table& table) {
  table.add("destroy handles ...", "Frees objects now; their handles go stale.", destroy);
  table.add("scope body", "Runs a script, then unpins the objects made in it.",
            [](Call& call, Tcl_Obj* body) { return run_scope(call.interp(), body); });
  table.traits().sandbox = true;
  table.add("collect", "Unpins all objects, and counts those freed.",
            [](Call& call) { return collect(call.interp()); });
  table.add("objects", "A dict of the count, bytes and pinned count of live objects.", objects,
            {{"-pinned", &ObjectsOptions::pinned, "list the pinned objects instead"}});
  table.add("info handle", "A dict that describes an object.", info);
  table.traits().sandbox = true;
  table.add("save value file", "Saves an object, or lists and dicts of objects and text.", save);
  table.add("load file", "What \"mess save\" saved, with new handles.", load);
  table.traits().loads = true;
  table.add("accumulate prefix data",
            "A list of accumulators, from a command on parts of the data.", accumulate);
  table.traits().sandbox = true;
  table.add("cache", "A dict that describes the cache of \"mess analyse\".", io::configure_cache,
            {{"-budget", &io::CacheOptions::budget, "the most bytes to keep; 0 empties it"}});
  table.add("memory ?size?", "Sets the memory budget, and gives a dict of it and its use.",
            io::configure_memory);
  table.add("threads ?n?", "Sets or gives the number of threads.", threads);
  table.add("help ?module? ?verb?", "Lists commands, or explains one.", help);
  table.add("describe ?module? ?verb?",
            "A dict of what a command declares, or one of those for each.", describe_commands);
}

const Package mess_package("Mess", "objects, experiments and trained systems", add_mess_commands,
                           {.sandbox = false});

}  // namespace
}  // namespace mess::tcl
