// The files of "mess save". The input lacks the checksum, which is added here so that every change
// reaches the reader and each kind's constructor. An object that passes is then used.

#include "io/saving/archive.h"

#include <cstdint>

#include "det/trials/score_sheet.h"
#include "det/trials/trials.h"
#include "fuzz.h"
#include "gmm/adapt.h"
#include "gmm/score.h"
#include "gmm/subspace.h"
#include "gmm/trainer.h"
#include "gvq/lbg.h"
#include "lda/estimate.h"
#include "lda/nuisance.h"
#include "lda/plda.h"
#include "mx/sampling/random.h"

namespace mess::fuzz {
namespace {

std::string with_checksum(std::string_view bytes) {
  std::uint32_t sum = ~0U;
  for (const unsigned char byte : bytes) {
    sum ^= byte;
    for (int bit = 0; bit < 8; ++bit) {
      sum = (sum >> 1U) ^ (0xEDB88320U & -(sum & 1U));
    }
  }
  std::string sealed(bytes);
  for (unsigned shift = 0; shift < 32; shift += 8) {
    sealed += static_cast<char>(~sum >> shift);
  }
  return sealed;
}

Matrix some_frames(Index dims) { return mx::random(3, dims, {}); }

void use_loaded(const auto& /*object*/) {}
void use_loaded(const lda::Transform& t) { lda::apply(t, some_frames(t.vectors().rows())); }
void use_loaded(const lda::Accumulator& sums) {
  attempt([&] { lda::whiten(sums, {}); });
  lda::discriminants(sums.separation(), {});
}
void use_loaded(const lda::Nuisance& nap) { nap.project(Frames(some_frames(2))); }
void use_loaded(const lda::Plda& plda) {
  plda.score(Frames(some_frames(1)), Frames(some_frames(1)), {});
}
void use_loaded(const gvq::Codebook& book) { book.distortion(Frames(some_frames(book.dims()))); }
void use_loaded(const gvq::Accumulator& cells) { gvq::update(cells, {}); }
void use_loaded(const gmm::Model& model) {
  const Matrix x = some_frames(model.dims());
  gmm::score(model, {gmm::adapt(model, gmm::collect(model, Frames(x)), {})}, x, {});
}
void use_loaded(const gmm::Trainer& trainer) {
  gmm::maximise(trainer.statistics(), trainer.options());
}
void use_loaded(const gmm::Subspace& space) {
  const gmm::Model& model = space.background();
  space.factors(gmm::Utterances(model, {Matrix::filled(model.size(), model.dims() + 1, 1)}));
}

template <class T>
void construct(const io::Node::Object& object) {
  if (object.tag == T::kind.tag) {
    const T loaded(object.record);
    loaded.facts();
    loaded.record();
    use_loaded(loaded);
  }
}

void construct_all(const io::Node& node) {
  if (const auto* list = std::get_if<io::Node::List>(&node.value)) {
    for (const io::Node& item : *list) {
      attempt([&] { construct_all(item); });
    }
  } else if (const auto* object = std::get_if<io::Node::Object>(&node.value)) {
    [&]<class... T>() {
      (construct<T>(*object), ...);
    }.template operator()<lda::Transform, lda::Accumulator, lda::Nuisance, lda::Plda, gvq::Codebook,
                          gvq::Accumulator, gmm::Model, gmm::Trainer, gmm::Subspace, det::Key,
                          det::Sheet, det::Trials>();
  }
}

const Target archive_target("archive", [](std::string_view bytes) {
  construct_all(io::read_archive(as_file(with_checksum(bytes), "saved.mess")));
});

}  // namespace
}  // namespace mess::fuzz
