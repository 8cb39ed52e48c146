#include "mess/front_end.h"

#include "binding/package.h"
#include "form/audio_options.h"
#include "mess/sources.h"

namespace mess::tcl {
namespace {

/// The command of a list such as {form fbank $audio -bands 19}, as a function of that matrix.
Stage stage_of(Tcl_Interp* interp, Tcl_Obj* script) {
  const std::span<Tcl_Obj*> words = elements_of(script);
  for (const Command* command : compiled_commands()) {
    if (command->as_stage && words.size() > 2 && command->module == string_of(words[0]) &&
        command->verb == string_of(words[1])) {
      Call call(interp, Registry::of(interp), *command, words.subspan(2));
      return command->as_stage(call);
    }
  }
  const Ref name(Tcl_NewListObj(std::min(static_cast<int>(words.size()), 2), words.data()));
  fail(Fault::args, quote(text_of(name.get())), " is not an analysis of audio");
}

/// Reads each source, passes it through the steps in turn, and gives that to each of the branches.
/// Each of these is a command on empty audio, which also stands in for a source that is unreadable.
/// Returns a list for each branch, labelled like the result of its own command, and the problems.
std::pair<Tcl_Obj*, Problems> run_front_end(Call& call, const std::vector<io::Source>& sources,
                                            const std::vector<Tcl_Obj*>& steps,
                                            const std::vector<Tcl_Obj*>& branches,
                                            const io::SourceOptions& options) {
  std::vector<Stage> stages;
  std::vector<std::shared_ptr<Object>> of_nothing;
  for (const auto* scripts : {&steps, &branches}) {
    for (Tcl_Obj* script : *scripts) {
      check(Tcl_EvalObjEx(call.interp(), script, 0));
      stages.push_back(stage_of(call.interp(), script));
      of_nothing.push_back(call.registry().find(Tcl_GetObjResult(call.interp()), &Matrix::kind));
    }
  }
  const auto empty = std::span(of_nothing).last(branches.size());
  std::vector<Matrices> results;
  for (const std::shared_ptr<Object>& object : empty) {
    results.emplace_back(sources.size(), static_cast<const Boxed<Matrix>&>(*object).value);
  }
  const auto analyse = [&](Index i, Matrix audio) {
    try {
      for (std::size_t s = 0; s < steps.size(); ++s) {
        audio = stages[s](audio);
      }
      for (std::size_t b = 0; b < branches.size(); ++b) {
        results[b][i] = stages[steps.size() + b](audio);
      }
    } catch (const Error& error) {
      fail(error.fault(), "cannot analyse ", quote(sources[i].name), ": ", error.what());
    }
  };
  Problems problems;
  io::for_each_audio(sources, options, analyse, noting_in(problems));
  Tcl_Obj* lists = list_of(std::ssize(results), [&](Index b) {
    return list_of(std::ssize(sources), [&](Index i) {
      const auto object = std::make_shared<Boxed<Matrix>>(std::move(results[b][i]));
      object->front_end = empty[b]->front_end;
      return call.registry().adopt(object);
    });
  });
  return {lists, std::move(problems)};
}

}  // namespace

void add_front_end_command(Table& table) {
  table.add("front sources steps branches", "What each branch makes of each source.", run_front_end,
            source_options());
}

}  // namespace mess::tcl
