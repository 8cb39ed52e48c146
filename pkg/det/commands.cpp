#include "binding/package.h"
#include "det/measures/bootstrap.h"
#include "det/measures/breakdown.h"
#include "det/measures/identification.h"
#include "det/measures/mcnemar.h"
#include "det/norm_commands.h"
#include "det/scores/calibration.h"
#include "det/trials/join.h"
#include "det/trials/score_file.h"
#include "det/trials/test_channels.h"
#include "det/trials/trial_index.h"

namespace mess::tcl {
namespace {

using det::Costs, det::Measure, det::Key, det::NameList, det::Sheet, det::Trials;

std::map<std::string, Tcl_Obj*> read_index(Call& call, const io::Path& file) {
  const det::TrialIndex index(file);
  det::Groups groups = det::group_lists({&index.list});
  return {{"groups", to_tcl(call, std::move(groups))},
          {"sexes", to_tcl(call, index.sexes)},
          {"tests", to_tcl(call, det::sides_of(index.list.tests))}};
}

void add_list_commands(Table& table) {
  table.add("key file", "A trial list, from a file in the layout of Kaldi, VoxCeleb or NIST.",
            det::read_key,
            {{"-models", &det::KeyOptions::models, "the only models that may appear"},
             {"-tests", &det::KeyOptions::tests, "the only tests that may appear"}});
  table.add("pair models tests speakers", "A trial list that sets each test against the models.",
            det::pair_up,
            {{"-cohort", &det::PairingOptions::cohort, "the most models that a test meets"}});
  table.add("groups keys", "Pairs of lists: models, and the tests that meet just those.",
            det::group_tests);
  table.add("sheet ?file?", "A score sheet: empty, or from a file of scores.",
            [](const std::optional<io::Path>& file) { return file ? Sheet(*file) : Sheet(); });
  table.add(
      "record sheet models tests scores", "Adds a list of the models' scores for each test.",
      [](Sheet& sheet, const NameList& models, const NameList& tests,
         const std::vector<std::vector<double>>& scores) { sheet.add(models, tests, scores); });
  using det::ScoreFileOptions;
  table.add("write sheet file", "Writes a line for each trial.", det::write_scores,
            {{"-format", &ScoreFileOptions::format, "the layout of the lines"},
             {"-index", &ScoreFileOptions::index, "a file of the trials to write, in their order"},
             {"-conditions", &ScoreFileOptions::conditions, "the first fields of a NIST result"},
             {"-threshold", &ScoreFileOptions::threshold, "for the decisions of a NIST result"},
             {"-comments", &ScoreFileOptions::comments, "lines to put first, each after a #"}});
  table.add("tests key", "A dict from each test to its segment and channel.",
            [](const Key& key) { return det::sides_of(key->tests); });
  table.add("index file", "A dict of the groups, tests and sexes of a list without answers.",
            read_index);
  table.add("join sheet key", "The key's trials, with their scores.", det::join,
            {{"-partial", &det::JoinOptions::partial, "leave out the trials that have none"}});
  table.add("labelled file", "Scored trials, from a file of scores with their labels.",
            det::read_labelled);
}

template <class Struct>
Options<Struct> cost_options() {
  return {{"-prior", &Costs::prior, "the probability of a target"},
          {"-cmiss", &Costs::miss, "the cost of a miss"},
          {"-cfa", &Costs::false_alarm, "the cost of a false alarm"}};
}

template <Measure Which>
double measure(const Trials& trials, const Costs& costs) {
  return det::measure(Which, det::curve_of(trials), costs);
}

void add_error_commands(Table& table) {
  const Options<Costs> costs = cost_options<Costs>();
  table.add("eer trials", "The equal error rate, as a fraction.", det::equal_error_rate,
            {{"-hull", &det::EerOptions::hull, "on the convex hull of the curve"}});
  table.add("mde trials", "The minimum decision error: the least cost at any threshold.",
            measure<Measure::mde>, costs);
  table.add("mindcf trials", "That cost, over the cost of deciding without the scores.",
            measure<Measure::mindcf>, costs);
  table.add("threshold trials criterion", "The threshold of the eer or the mde.",
            det::best_threshold, costs);
  table.add("hde trials threshold", "A dict of the hard-decision error and its parts.",
            det::hard_decisions, costs);
  table.add("cllr trials", "The cost of the scores as log-likelihood ratios, in bits.", det::cllr);
  table.add("mincllr trials", "The same after the best monotonic calibration.",
            [](const Trials& trials) { return measure<Measure::mincllr>(trials, {}); });
  table.add("scores trials", "Two sorted columns: the target and the impostor scores.",
            det::score_columns);
  table.add("points trials", "Rows of threshold, miss and false alarm along the DET curve.",
            det::points,
            {{"-hull", &det::PointsOptions::hull, "only those on the convex hull"},
             {"-probit", &det::PointsOptions::probit, "the rates as normal deviates"}});
  table.add("average conditions", "A dict of the mean eer, mde and mindcf of a list of trials.",
            det::average, costs);
  table.add("iderror trials", "The closed-set identification error.", det::identification_error);
  table.add("confusion trials", "The models' names, and their confusion matrix.", det::confusion);
}

void add_calibration_commands(Table& table) {
  table.add(
      "calibrate systems", "Weights and an offset that make log-likelihood ratios of scores.",
      det::calibrate,
      {{"-prior", &det::CalibrationOptions::prior, "the weight of the targets in the fit"},
       {"-doubt", &det::CalibrationOptions::doubt, "misleading trials to imagine in each class"}});
  table.add(
      "fuse systems ?weights?", "The trials, scored by a weighted sum and an offset.",
      [](const std::vector<Trials>& systems, const std::optional<std::vector<double>>& weights) {
        return weights ? det::fuse(systems, *weights) : det::fuse_held_out(systems);
      });
  table.add("bayes", "The log-likelihood ratio from which accepting costs less.",
            det::bayes_threshold, cost_options<Costs>());
  table.add("actdcf trials", "The normalised cost of deciding at that threshold.", det::actual_dcf,
            cost_options<Costs>());
}

template <class Struct>
Options<Struct> resample_options() {
  using det::ResampleOptions;
  return with(cost_options<Struct>(),
              {{"-samples", &ResampleOptions::samples, "how often to resample"},
               {"-seed", &ResampleOptions::seed, "of the random numbers"},
               {"-speakers", &ResampleOptions::speakers, "a dict from models to their speakers"}});
}

void add_significance_commands(Table& table) {
  using det::IntervalOptions, det::McnemarOptions;
  table.add("mcnemar a b", "A dict of McNemar's test between two systems.", det::mcnemar,
            with(cost_options<McnemarOptions>(),
                 {{"-at", &McnemarOptions::at, "each system's own threshold for this"},
                  {"-thresholds", &McnemarOptions::thresholds, "or these two thresholds"}}));
  table.add("signtest a b", "The exact two-tailed P that two counts are equally likely.",
            det::sign_test);
  table.add("resample systems measure", "For each system, its lists' measure in draws of speakers.",
            det::resample, resample_options<det::ResampleOptions>());
  table.add("interval trials measure", "A confidence interval, by resampling speakers.",
            det::interval,
            with(resample_options<IntervalOptions>(),
                 {{"-level", &IntervalOptions::level, "the share of samples inside it"},
                  {"-against", &IntervalOptions::against, "of the difference from these trials"}}));
}

void add_breakdown_commands(Table& table) {
  using det::TestNotes;
  table.add("annotate trials", "The trials, with the speakers and durations of their tests.",
            [](const Trials& trials, const TestNotes& notes) { return trials.with_notes(notes); },
            {{"-speakers", &TestNotes::speakers, "a dict from tests to their speakers"},
             {"-seconds", &TestNotes::seconds, "a dict from tests to their durations"}});
  table.add("breakdown lists by", "A dict from each group to its trials and errors.",
            det::breakdown,
            {{"-threshold", &det::BreakdownOptions::threshold,
              "(default: each list's own for the EER)"}});
  table.add("export lists file", "Writes a dict of trials as CSV, with a row for each trial.",
            det::export_trials,
            {{"-conditions", &det::ExportOptions::conditions, "a dict from lists to conditions"}});
}

void add_det_commands(Table& table) {
  table.saves<Key, Sheet, Trials>();
  table.add(
      "new targets impostors", "Scored trials, from two matrices of scores.",
      [](const Matrix& targets, const Matrix& impostors) { return Trials(targets, impostors); });
  table.add("read scoreFile keyFile", "Scored trials, from two files.",
            [](const io::Path& scores, const io::Path& key) {
              const Sheet sheet(scores);
              return det::join(sheet, det::read_key(key, {}), {});
            });
  table.add("select trials", "The trials of some models or tests.", det::select,
            {{"-models", &det::Selection::models, "keep these models"},
             {"-tests", &det::Selection::tests, "keep these tests"}});
  table.add("split trials", "A dict from each condition to its trials.", det::split,
            {{"-models", &det::Conditions::models, "a dict from models to conditions"},
             {"-tests", &det::Conditions::tests, "a dict from tests to conditions"}});
  table.add("targets trials", "A dict from each model to the tests that are its targets.",
            det::target_tests);
  add_norm_commands(table);
  add_error_commands(table);
  add_calibration_commands(table);
  add_significance_commands(table);
  add_breakdown_commands(table);
  add_list_commands(table);
}

const Package det_package("Det", "error rates, calibration and score normalisation",
                          add_det_commands, {.front_end = FrontEndRule::forgets});

}  // namespace
}  // namespace mess::tcl
