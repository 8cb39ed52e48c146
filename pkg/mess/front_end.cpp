#include "mess/front_end.h"

#include "form/audio_options.h"
#include "mess/sources.h"
#include "packages.h"

namespace mess::tcl {
namespace {

/// The command of a list such as {form fbank $audio -bands 19}, as a function of that matrix.
Stage stage_of(Tcl_Interp* interp, Tcl_Obj* script) {
  const std::span<Tcl_Obj*> words = elements_of(script);
  for (const Table& table : tables()) {
    for (const Command& command : table.commands()) {
      if (command.as_stage && words.size() > 2 && command.module == string_of(words[0]) &&
          command.verb == string_of(words[1])) {
        Call call(interp, command, words.subspan(2));
        return command.as_stage(call);
      }
    }
  }
  fail(Fault::args, "not a stage of a front end: ", describe(script));
}

/// Reads each source, passes it through the steps in turn, and gives that to each of the branches.
/// Returns a list for each branch, labelled like the result of its own command.
Tcl_Obj* run_front_end(Call& call, const std::vector<io::Source>& sources,
                       const std::vector<Tcl_Obj*>& steps, const std::vector<Tcl_Obj*>& branches,
                       const io::SourceOptions& options) {
  std::vector<Stage> stages;
  for (const auto* scripts : {&steps, &branches}) {
    for (Tcl_Obj* script : *scripts) {
      stages.push_back(stage_of(call.interp(), script));
    }
  }
  std::vector<FrontEnd> labels;
  for (Tcl_Obj* script : branches) {
    check(Tcl_EvalObjEx(call.interp(), script, 0));
    labels.push_back(call.registry().find(Tcl_GetObjResult(call.interp()))->front_end);
  }
  std::vector<Matrices> results(branches.size(), Matrices(sources.size(), Matrix()));
  io::for_each_audio(sources, options, [&](Index i, Matrix audio) {
    for (std::size_t s = 0; s < steps.size(); ++s) {
      audio = stages[s](audio);
    }
    for (std::size_t b = 0; b < branches.size(); ++b) {
      results[b][i] = stages[steps.size() + b](audio);
    }
  });
  return list_of(std::ssize(results), [&](Index b) {
    return list_of(std::ssize(sources), [&](Index i) {
      const auto object = std::make_shared<Boxed<Matrix>>(std::move(results[b][i]));
      object->front_end = labels[b];
      return call.registry().adopt(object);
    });
  });
}

}  // namespace

void add_front_end_command(Table& table) {
  table.add("front sources steps branches", "What each branch makes of each source.", run_front_end,
            source_options());
}

}  // namespace mess::tcl
