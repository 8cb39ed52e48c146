#include "binding/accumulators.h"
#include "binding/package.h"
#include "lda/estimate.h"
#include "lda/filters.h"
#include "lda/length.h"
#include "lda/nuisance.h"
#include "lda/plda.h"
#include "lda/supervectors.h"

namespace mess::tcl {
namespace {

using lda::Accumulator, lda::Labels, lda::Transform;

/// From frames, or from accumulators.
Accumulator statistics(Call& call, Tcl_Obj* data, const Labels& labels = {}) {
  if (!holds<Accumulator>(call, data)) {
    return {from_tcl<Frames>(call, data), labels};
  }
  require(!labels.given(), Fault::args, "an accumulator already has its classes");
  return sum_of(from_tcl<std::vector<Accumulator>>(call, data));
}

enum class Part { mean, vectors, values };
std::vector<std::string> names_of(Part /*part*/) { return {"mean", "vectors", "values"}; }

Matrix get(const Transform& transform, Part part) {
  return part == Part::mean      ? transform.mean()
         : part == Part::vectors ? transform.vectors()
                                 : transform.values();
}

enum class Moment { mean, total, within, between };
std::vector<std::string> names_of(Moment /*moment*/) {
  return {"mean", "total", "within", "between"};
}

Matrix scatter(const Accumulator& accumulator, Moment moment) {
  constexpr std::array getters{&Accumulator::mean, &Accumulator::total, &Accumulator::within,
                               &Accumulator::between};
  return (accumulator.*getters.at(static_cast<std::size_t>(moment)))();
}

template <class Struct>
Options<Struct> label_options() {
  return {
      {"-labels", &Labels::labels,
       "for each utterance, a column with each frame's class, or NaN for none"},
      {"-classes", &Labels::classes, "or the name of each utterance's class, or of each row's"}};
}

template <class Struct>
Options<Struct> reduction_options() {
  return {{"-dims", &lda::Reduction::dims, "keep this many outputs"}};
}

template <class Struct>
Options<Struct> whiten_options() {
  return with(reduction_options<Struct>(), {{"-condition", &lda::WhitenOptions::condition,
                                             "the greatest ratio of eigenvalues"}});
}

void add_embedding_commands(Table& table) {
  using lda::LdaOptions, lda::Plda, lda::PldaOptions;
  table.add(
      "wccn data", "The transform that gives unit covariance within classes.",
      [](Call& call, Tcl_Obj* data, const LdaOptions& o) {
        return lda::wccn(statistics(call, data, o).separation(), o);
      },
      with(label_options<LdaOptions>(), whiten_options<LdaOptions>()));
  table.map("normalise x", "Each row scaled to unit length.", lda::normalise_lengths);
  table.add(
      "plda data", "A two-covariance PLDA model of labelled vectors.",
      [](Call& call, Tcl_Obj* data, const PldaOptions& o) {
        return Plda(statistics(call, data, o), o);
      },
      with(with(label_options<PldaOptions>(), reduction_options<PldaOptions>()),
           {{"-confidence", &PldaOptions::confidence,
             "vectors that a spherical covariance is worth (default the width)"}}));
  table.add(
      "score plda models tests", "The log-likelihood ratio of each test row under each model.",
      [](const Plda& plda, const Frames& models, const Frames& tests, const lda::TrialOptions& o) {
        return plda.score(models, tests, o);
      },
      {{"-classes", &lda::TrialOptions::classes, "the name of the model that each row enrols"}});
}

void add_lda_commands(Table& table) {
  table.saves<Transform, Accumulator, lda::Nuisance, lda::Plda>();
  table.add(
      "whiten data", "The transform that gives the data zero mean and unit covariance.",
      [](Call& call, Tcl_Obj* data, const lda::WhitenOptions& o) {
        return lda::whiten(statistics(call, data), o);
      },
      whiten_options<lda::WhitenOptions>());
  table.add(
      "pca data", "The rotation to principal components.",
      [](Call& call, Tcl_Obj* data, const lda::Reduction& o) {
        return lda::pca(statistics(call, data), o);
      },
      reduction_options<lda::Reduction>());
  table.add(
      "train data", "The linear discriminants of labelled data.",
      [](Call& call, Tcl_Obj* data, const lda::LdaOptions& o) {
        return lda::discriminants(statistics(call, data, o).separation(), o);
      },
      with(label_options<lda::LdaOptions>(), whiten_options<lda::LdaOptions>()));
  table.add("filters data",
            "FIR filters that are the discriminants of trajectories, and their shares.",
            lda::design_filters,
            with(with(label_options<lda::FilterOptions>(), whiten_options<lda::FilterOptions>()),
                 {{"-taps", &lda::FilterOptions::taps, "frames in a trajectory"},
                  {"-pool", &lda::FilterOptions::pool, "design one filter for all bands"},
                  {"-offset", &lda::FilterOptions::offset,
                   "add a copy of the data, raised by this many standard deviations"}}));
  table.map("apply transform x", "The transformed frames.", lda::apply);
  table.add("new -mean m -vectors v", "The transform y = (x - m) v.",
            [](const Matrix& m, const Matrix& v) { return Transform(m, v, Matrix(), v.rows()); });
  table.traits().front_end = FrontEndRule::parameters;
  table.add("get transform part", "The mean, vectors or values of a transform.", get);
  table.add("statistics data", "An accumulator with the scatter of the data.", statistics,
            label_options<Labels>());
  table.traits().accumulates = true;
  table.add(
      "accumulate accumulator data", "Adds data to an accumulator.",
      [](Call& call, Accumulator& sums, Tcl_Obj* data, const Labels& labels) {
        sums += statistics(call, data, labels);
      },
      label_options<Labels>());
  table.add("add accumulators ...", "The sum of accumulators.", add_up<Accumulator>);
  table.add("scatter accumulator part", "The mean, or the total, within or between covariance.",
            scatter);
  add_supervector_commands(table);
  add_embedding_commands(table);
}

const Package lda_package("Lda", "linear transforms and back ends", add_lda_commands,
                          {.front_end = FrontEndRule::checks});

}  // namespace
}  // namespace mess::tcl
