#include "binding/accumulators.h"
#include "binding/package.h"
#include "gvq/lbg.h"

namespace mess::tcl {
namespace {

void add_gvq_commands(Table& table) {
  table.saves<gvq::Codebook, gvq::Accumulator>();
  using gvq::Accumulator, gvq::Codebook, gvq::LbgOptions;
  table.add("train data", "A codebook, by the LBG algorithm.", gvq::train,
            {{"-size", &LbgOptions::size, "the number of centroids"},
             {"-iterations", &LbgOptions::iterations, "the most passes after each split"},
             {"-tolerance", &LbgOptions::tolerance,
              "stop when distortion falls by less than this share"}});
  table.add("new centroids", "A codebook with these rows as centroids.",
            [](const Matrix& centroids) { return Codebook(centroids); });
  table.traits().front_end = FrontEndRule::parameters;
  table.add("get codebook", "The centroids, a row each.",
            [](const Codebook& codebook) { return codebook.centroids(); });
  table.map("encode codebook x", "The number of each frame's nearest centroid.",
            [](const Codebook& codebook, const Matrix& x) { return codebook.encode(x); });
  table.map("decode codebook codes", "The centroids with these numbers.",
            [](const Codebook& codebook, const Matrix& codes) { return codebook.decode(codes); });
  table.batch(
      "-each", "distortion codebook x", "The mean squared distance to the nearest centroid.",
      [](const Codebook& codebook, const Matrix& x) { return codebook.distortion(Frames(x)); });
  table.batch(
      "-each", "score models x", "Minus the distortion under each codebook.", gvq::score,
      {{"-background", &gvq::ScoreOptions::background, "add the distortion under this codebook"}});
  table.add(
      "statistics codebook data", "An accumulator with the sums of the frames in each cell.",
      [](const Codebook& codebook, const Frames& data) { return Accumulator(codebook, data); });
  table.traits().accumulates = true;
  table.add("accumulate accumulator data", "Adds data to an accumulator.",
            [](Accumulator& sums, const Frames& data) { sums.add(data); });
  table.add("add accumulators ...", "The sum of accumulators.", add_up<Accumulator>);
  table.add(
      "update accumulators", "The next codebook: the cells' means.",
      [](const std::vector<Accumulator>& parts, const gvq::UpdateOptions& o) {
        return gvq::update(sum_of(parts), o);
      },
      {{"-size", &gvq::UpdateOptions::size, "grow to this size by splitting the worst cells"}});
}

const Package gvq_package("Gvq", "vector quantisation", add_gvq_commands,
                          {.front_end = FrontEndRule::checks});

}  // namespace
}  // namespace mess::tcl
