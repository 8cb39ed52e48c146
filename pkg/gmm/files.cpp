// Gmm's commands for Kaldi's models.
#include "gmm/files.h"

#include "gmm/kaldi_model.h"

namespace mess::tcl {

void add_gmm_file_commands(Table& table) {
  table.add("read file", "A model from Kaldi's file of a diagonal mixture.", gmm::read_kaldi_model);
  table.traits().loads = true;
  table.add("write model file", "Writes a diagonal model for Kaldi.", gmm::write_kaldi_model,
            {{"-text", &gmm::KaldiModelOptions::text, "as text, not binary"}});
}

}  // namespace mess::tcl
