// Writes scores in the layouts of Kaldi, VoxCeleb and NIST's evaluations.
#pragma once

#include "det/trials/score_sheet.h"

namespace mess::det {

enum class ScoreFormat { kaldi, voxceleb, csv, sre04, sre08, sre10, sre16 };
inline std::vector<std::string> names_of(ScoreFormat /*format*/) {
  return {"kaldi", "voxceleb", "csv", "sre04", "sre08", "sre10", "sre16"};
}

struct ScoreFileOptions {
  std::optional<ScoreFormat> format;  ///< csv for a .csv file, and else kaldi
  std::optional<io::Path> index;      ///< the trials to write, in order; else all, sorted by name
  NameList conditions;                ///< what starts each line of sre04 to sre10
  std::optional<double> threshold;    ///< of their decisions
  NameList comments;                  ///< lines to put first, each after a #
};

void write_scores(const Sheet& sheet, const io::Path& path, const ScoreFileOptions& options);

}  // namespace mess::det
