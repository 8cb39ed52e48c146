// The classes of the objects that an archive can hold, besides matrices.
#pragma once

#include "det/sheet.h"
#include "det/trials.h"
#include "gmm/subspace.h"
#include "gmm/trainer.h"
#include "gvq/lbg.h"
#include "lda/estimate.h"
#include "lda/nuisance.h"
#include "lda/plda.h"

namespace mess::io {

/// Calls `visit.operator()<T>()` for each.
template <class Visit>
void for_each_saved_kind(const Visit& visit) {
  const auto each = [&]<class... T>() { (visit.template operator()<T>(), ...); };
  each.template operator()<lda::Transform, lda::Accumulator, lda::Nuisance, lda::Plda,
                           gvq::Codebook, gvq::Accumulator, gmm::Model, gmm::Trainer, gmm::Subspace,
                           det::Key, det::Sheet, det::Trials>();
}

}  // namespace mess::io
