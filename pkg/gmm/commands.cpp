#include "binding/accumulators.h"
#include "binding/package.h"
#include "gmm/confidence.h"
#include "gmm/efficiency.h"
#include "gmm/files.h"
#include "gmm/inspect.h"
#include "gmm/score.h"
#include "gmm/shards.h"
#include "gmm/stream_commands.h"
#include "gmm/subspace.h"
#include "gmm/subspaces.h"
#include "gmm/supervector.h"
#include "gmm/trainer.h"

namespace mess::tcl {
namespace {

using gmm::MapOptions, gmm::Model, gmm::Trainer;

struct Spreads {
  std::optional<Matrix> variances;
  std::optional<Matrix> covariances;
};

Model make(const Matrix& weights, const Matrix& means, const Spreads& given) {
  require(given.variances.has_value() != given.covariances.has_value(), Fault::args,
          "give either -variances or -covariances");
  return given.variances ? Model(weights, means, *given.variances)
                         : Model(weights, means, *given.covariances, Covariance::full);
}

enum class Part { weights, means, variances, covariances };
std::vector<std::string> names_of(Part /*part*/) {
  return {"weights", "means", "variances", "covariances"};
}

Matrix get(const Model& model, Part part) {
  switch (part) {
    case Part::weights: return model.weights();
    case Part::means: return model.means();
    default:
      return model.spreads(part == Part::variances ? Covariance::diagonal : Covariance::full);
  }
}

Model adapt(Call& call, const Model& background, Tcl_Obj* data, const MapOptions& options) {
  if (holds<Trainer>(call, data)) {
    return gmm::adapt(background, sum_of(from_tcl<std::vector<Trainer>>(call, data)).statistics(),
                      options);
  }
  return gmm::adapt(background, gmm::collect(background, from_tcl<Frames>(call, data)), options);
}

Facts confidence(const Model& background, const Frames& data,
                 const gmm::ConfidenceOptions& options) {
  const MapOptions best = gmm::cross_validate(background, data, options);
  return {{"-weights", *best.weights}, {"-means", *best.means}, {"-variances", *best.variances}};
}

template <class Struct>
Options<Struct> em_options() {
  return {{"-mix", &gmm::EmOptions::mix, "the number of components"},
          {"-covariance", &gmm::EmOptions::covariance, "their form"},
          {"-spread", &gmm::EmOptions::spread, "the first variances, over the global ones"},
          {"-epsilon", &gmm::EmOptions::epsilon, "frames' worth of the global variances in each"}};
}

template <class Struct>
Options<Struct> subset_options() {
  return {{"-update", &gmm::Subset::update,
           "which of weights, means and variances adapt (default all)"}};
}

template <class Struct>
Options<Struct> score_options() {
  return {{"-nbest", &gmm::ScoreOptions::nbest, "components taken in each frame"}};
}

Options<gmm::TrainOptions> train_options() {
  using gmm::TrainOptions;
  return with(em_options<TrainOptions>(),
              {{"-iterations", &TrainOptions::iterations, "the most passes of EM"},
               {"-tolerance", &TrainOptions::tolerance, "stop once no mean moves this far"},
               {"-from", &TrainOptions::from, "start from this model, and not from LBG"}});
}

/// Each pass accumulates as "mess accumulate" does, and then adds and updates here.
Model train(Call& call, const Frames& data, const gmm::TrainOptions& options) {
  const auto shared = [&](const Model& model) {
    Tcl_Obj* prefix =
        new_list_of(std::array{new_text("gmm"), new_text("statistics"), to_tcl(call, model)});
    return gmm::add_shards(
        from_tcl<std::vector<Trainer>>(call, accumulate(call, prefix, call.operand(0))));
  };
  return gmm::train(data, options, shares_accumulation(call) ? shared : gmm::Accumulate());
}

void add_model_commands(Table& table) {
  using gmm::ConfidenceOptions;
  table.add(
      "new -weights w -means m", "A model with these parameters.", make,
      {{"-variances", &Spreads::variances, "a row for each component"},
       {"-covariances", &Spreads::covariances, "or their full covariances, one below the other"}});
  table.traits().front_end = FrontEndRule::parameters;
  table.add("get model part", "The weights, means, variances or covariances.", get);
  table.add("train data", "A background model, by LBG and EM.", train, train_options());
  table.add(
      "adapt background data", "A speaker model, by MAP.", adapt,
      with(subset_options<MapOptions>(),
           {{"-confidence", &MapOptions::confidence, "frames that each prior parameter is worth"},
            {"-weights", &MapOptions::weights, "the confidence in the weights alone"},
            {"-means", &MapOptions::means, "the confidence in the means alone"},
            {"-variances", &MapOptions::variances, "the confidence in the variances alone"}}));
  table.add("confidence background data", "Confidences for \"gmm adapt\", by cross-validation.",
            confidence,
            with(subset_options<ConfidenceOptions>(),
                 {{"-folds", &ConfidenceOptions::folds, "consecutive parts of the data"},
                  {"-candidates", &ConfidenceOptions::candidates,
                   "the values to try (default 1 2 4 ... 1024)"},
                  {"-separate", &ConfidenceOptions::separate, "choose one for each parameter"}}));
  table.add("sample model count", "Frames drawn from the model.", gmm::sample,
            {{"-seed", &gmm::SampleOptions::seed, "of the random numbers"}});
}

/// The core takes all of -each's tests at once, so that they share each pass over the models.
Tcl_Obj* score_one_or_each(Call& call, const Model& background, const std::vector<Model>& models,
                           Tcl_Obj* x, const gmm::ScoreOptions& options) {
  if (!call.is_batch(2)) {
    return to_tcl(call, gmm::score(background, models, from_tcl<Matrix>(call, x), options));
  }
  const auto utterances = from_tcl<Matrices>(call, x);
  std::vector<Frames> tests(utterances.size(), Frames(Matrices()));
  for_each_item(std::ssize(tests), false,
                [&](Index i) { tests[i] = gmm::test_frames(background, utterances[i]); });
  return to_tcl(call, gmm::score_each(background, models, tests, options));
}

void add_scoring_commands(Table& table) {
  using gmm::IdentifyOptions, gmm::ScoreOptions;
  table.batch("-each", "score background models x", "The mean log-likelihood ratio of each model.",
              score_one_or_each, score_options<ScoreOptions>());
  table.batch("-each", "identify background models x",
              "The place of the best model, and its score.", gmm::identify,
              with(score_options<IdentifyOptions>(),
                   {{"-threshold", &IdentifyOptions::threshold, "below this, the place is -1"}}));
  table.map("trace background models x", "Each frame's log-likelihood ratio under each model.",
            gmm::score_trace, score_options<ScoreOptions>());
  table.map("baumwelch background x",
            "Each component's count of frames, and their sums around its mean.", gmm::baum_welch);
  table.map("supervector background statistics", "A row with the scaled shifts of all the means.",
            gmm::supervector,
            {{"-relevance", &gmm::SupervectorOptions::relevance,
              "frames that each background mean is worth"}});
  table.map("beta models x", "Each coefficient's cost under each model, after Vergin et al.",
            gmm::beta_scores);
  table.add("inefficiency betas", "How often each coefficient prefers another speaker's model.",
            gmm::inefficiency,
            {{"-speakers", &gmm::InefficiencyOptions::speakers,
              "the place of each utterance's own model (default 0 1 2 ...)"}});
  table.map("likelihood model x", "Each frame's log-likelihood.", gmm::frame_likelihoods);
  table.map("posteriors model x", "Each frame's posterior for each component.", gmm::posteriors);
  table.map("nbest model x", "The numbers of each frame's best components.", gmm::best_components,
            score_options<ScoreOptions>());
}

void add_stepwise_commands(Table& table) {
  table.add(
      "configure", "A training object, for EM step by step.",
      [](const gmm::EmOptions& options) { return Trainer(options); }, em_options<gmm::EmOptions>());
  table.add("initialize trainer -vq codebook", "A first model, from a codebook.",
            [](const Trainer& trainer, const gvq::Codebook& codebook) {
              return gmm::initialize(codebook, trainer.options());
            });
  table.add("lik:initialize model", "Clears the model's likelihood sum.", gmm::start_tally);
  table.add("lik:accumulate model data", "Adds frames to the likelihood sum.", gmm::add_to_tally);
  table.add("lik:update model", "The mean log-likelihood of the frames added.", gmm::mean_of_tally);
  table.add("em:initialize trainer model", "Clears the training object's statistics.",
            [](Trainer& trainer, const Model& model) { trainer.start(model); });
  table.add("em:accumulate trainer model data", "Adds frames to the statistics.",
            [](Trainer& trainer, const Model& model, const Frames& data) {
              trainer.accumulate(model, data);
            });
  table.add("em:update trainer model",
            "Re-estimates the model in place, and gives the farthest move of a mean.",
            [](const Trainer& trainer, Model& model) { return trainer.update(model); });
  table.add("statistics model data", "A training object with the statistics of the data.",
            gmm::gather);
  table.traits().accumulates = true;
  table.add("add trainers ...", "A training object with the sum of their statistics.",
            add_up<Trainer>);
}

void add_gmm_commands(Table& table) {
  table.saves<Model, Trainer, gmm::Subspace>();
  add_model_commands(table);
  add_gmm_file_commands(table);
  add_scoring_commands(table);
  add_running_score_commands(table);
  add_stepwise_commands(table);
  add_subspace_commands(table);
}

const Package gmm_package("Gmm", "Gaussian mixtures", add_gmm_commands,
                          {.front_end = FrontEndRule::checks});

}  // namespace
}  // namespace mess::tcl
