#include "mess/sharing.h"

#include "binding/accumulators.h"
#include "det/sheet.h"
#include "gmm/shards.h"

namespace mess::tcl {

gmm::Model train_or_share(Call& call, const Frames& data, const gmm::TrainOptions& options) {
  options.check();
  const char* const sharer = "::mess::share_training";
  if (options.iterations > 0 && Tcl_FindCommand(call.interp(), sharer, nullptr, 0) != nullptr) {
    const Ref words(Tcl_NewListObj(0, nullptr));
    const auto append = [&](Tcl_Obj* word) {
      Tcl_ListObjAppendElement(nullptr, words.get(), word);
    };
    append(new_text(sharer));
    append(call.operand(0));
    for (const auto& [option, value] : call.options()) {
      append(new_text(option->name));
      append(value);
    }
    check(Tcl_EvalObjEx(call.interp(), words.get(), 0));
    const Ref model(Tcl_GetObjResult(call.interp()));
    if (word_of(model.get()) != "") {
      return from_tcl<gmm::Model>(call, model.get());
    }
  }
  return gmm::train(data, options);
}

void add_sharing_commands(Table& table) {
  table.add("shards data most", "The frames, cut into lists of matrices for EM.", gmm::cut_shards);
  table.add("digest data", "Text that differs if the frames do.", gmm::digest);
  table.add(
      "advance model shards pass", "The model after a pass of EM, and whether another follows.",
      [](const gmm::Model& model, const std::vector<gmm::Trainer>& shards, Index pass,
         const gmm::TrainOptions& options) {
        return gmm::advance(model, gmm::add_shards(shards), pass, options);
      },
      train_options());
  table.add("merge sheets", "A score sheet with the scores of all.", sum_of<det::Sheet>);
}

}  // namespace mess::tcl
