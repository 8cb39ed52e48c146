// Kaldi's files of one diagonal mixture, such as final.dubm.
#pragma once

#include "gmm/model.h"
#include "io/files/file.h"

namespace mess::gmm {

/// Binary or text.
Model read_kaldi_model(const io::Path& path);

struct KaldiModelOptions {
  bool text = false;
};

/// In single precision, as Kaldi holds it.
void write_kaldi_model(const Model& model, const io::Path& path, const KaldiModelOptions& options);

}  // namespace mess::gmm
