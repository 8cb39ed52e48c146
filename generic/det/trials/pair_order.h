// Millions of trials in order of model and test, for eight bytes each: they are dealt to their
// models, and then each model's are sorted.
#pragma once

#include <numeric>

#include "base/cancel.h"
#include "det/trials/names.h"
#include "memory/array.h"
#include "threads/parallel.h"

namespace mess::det {

class PairOrder {
 public:
  /// Orders pair_at(0) ... pair_at(count - 1), less those with an absent name. Equal pairs keep
  /// their order.
  template <class PairAt>
  PairOrder(Index count, Index models, const PairAt& pair_at) : starts_(models + 2) {
    require(count <= UINT32_MAX, Fault::limit, count, " trials are too many for one list");
    const auto each = [&](const auto& use) {
      for (Index i = 0; i < count; ++i) {
        check_cancelled(i);
        if (const Pair pair = pair_at(i); pair.model != absent && pair.test != absent) {
          use(pair, static_cast<std::uint32_t>(i));
        }
      }
    };
    each([&](Pair pair, std::uint32_t /*i*/) { ++starts_[pair.model + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    places_.resize(starts_.back());
    each([&](Pair pair, std::uint32_t i) {
      places_[starts_[pair.model + 1]++] = std::uint64_t{pair.test} << 32U | i;
    });
    starts_.pop_back();
    parallel_blocks(models, 16, [&](Index first, Index size) {
      for (Index model = first; model < first + size; ++model) {
        const auto begin = places_.begin() + starts_[model];
        const auto end = places_.begin() + starts_[model + 1];
        if (!std::is_sorted(begin, end)) {
          std::sort(begin, end);
        }
      }
    });
  }

  /// Calls use(pair, its position) for each, in order.
  template <class Use>
  void visit(const Use& use) const {
    for (std::uint32_t model = 0; model + 1 < starts_.size(); ++model) {
      for (Index at = starts_[model]; at < starts_[model + 1]; ++at) {
        check_cancelled(at);
        use(Pair{model, static_cast<std::uint32_t>(places_[at] >> 32U)},
            static_cast<Index>(places_[at] & UINT32_MAX));
      }
    }
  }

  /// The position of the first such pair.
  std::optional<Index> find(Pair pair) const {
    const auto end = places_.begin() + starts_[pair.model + 1];
    const auto found = std::lower_bound(places_.begin() + starts_[pair.model], end,
                                        std::uint64_t{pair.test} << 32U);
    return found != end && *found >> 32U == pair.test
               ? std::optional(static_cast<Index>(*found & UINT32_MAX))
               : std::nullopt;
  }

 private:
  std::vector<Index> starts_;    ///< of each model's places, and their end
  Array<std::uint64_t> places_;  ///< a test's number above a position
};

}  // namespace mess::det
