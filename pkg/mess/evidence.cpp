#include "mess/evidence.h"

#include "det/scores/setting.h"

namespace mess::tcl {
namespace {

std::vector<Facts> weigh_setting(const Numbers& scores, const Numbers& within, Index cohort,
                                 const std::vector<Index>& claims,
                                 const det::Strangers& strangers) {
  std::vector<Facts> all;
  for (const det::SettingRatios& ratios :
       det::setting_ratios({scores.matrix, within.matrix, cohort}, claims, strangers)) {
    all.push_back({{"as_shown", ratios.as_shown}, {"cautious", ratios.cautious}});
  }
  return all;
}

}  // namespace

void add_evidence_command(Table& table) {
  table.add("setting scores within cohort claims",
            "For each claim, a dict of its ratios against strangers in the same setting.",
            weigh_setting,
            {{"-mean", &det::Strangers::mean, "of the scores of the background's strangers"},
             {"-deviation", &det::Strangers::deviation, "their standard deviation"},
             {"-even", &det::Strangers::even, "the score whose log-likelihood ratio is 0"}});
}

}  // namespace mess::tcl
