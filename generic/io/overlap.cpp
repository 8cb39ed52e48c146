#include "io/overlap.h"

#include <sys/stat.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "base/parallel.h"
#include "io/matrix_file.h"

namespace mess::io {
namespace {

using Members = std::vector<Index>;
using Digests = std::vector<std::size_t>;

/// 0 for what is constant: two silent files are no leak.
std::size_t digest_of(const Matrix& x) {
  const Matrix floats = x.as(Type::f32);
  const float* first = floats.row<float>();
  return x.size() == 0 || std::equal(first + 1, first + x.size(), first)
             ? 0
             : std::hash<std::string_view>()({floats.row<char>(), std::size_t(floats.bytes())});
}

bool serve_several(const Roles& roles, Index a, Index b) {
  return std::popcount(static_cast<std::size_t>(roles.parts[a] | roles.parts[b])) > 1;
}

/// The sets of members with one key that serve more than one part.
template <class Key>
std::vector<Members> alike(const Members& members, const Roles& roles, const Key& key_of) {
  std::map<decltype(key_of(0)), Members> by_key;
  for (const Index i : members) {
    by_key[key_of(i)].push_back(i);
  }
  std::vector<Members> sets;
  for (auto& [key, set] : by_key) {
    const Index first = set[0];
    if (std::any_of(set.begin() + 1, set.end(),
                    [&](Index i) { return serve_several(roles, first, i); })) {
      sets.push_back(std::move(set));
    }
  }
  return sets;
}

Members joined(const std::vector<Members>& sets) {
  Members all;
  for (const Members& set : sets) {
    all.insert(all.end(), set.begin(), set.end());
  }
  return all;
}

/// Those that their lengths and digests so far do not tell apart.
std::vector<Members> suspects(const Members& members, const Roles& roles, const Digests& digests) {
  return alike(members, roles, [&](Index i) { return std::pair(roles.lengths[i], digests[i]); });
}

Overlaps equal_pairs(Members members, const Roles& roles, const Digests& digests) {
  std::erase_if(members, [&](Index i) { return digests[i] == 0; });
  Overlaps pairs;
  for (const Members& set : suspects(members, roles, digests)) {
    for (auto a = set.begin(); a != set.end(); ++a) {
      for (auto b = a + 1; b != set.end(); ++b) {
        if (serve_several(roles, *a, *b)) {
          pairs.emplace_back(*a, *b);
        }
      }
    }
  }
  return pairs;
}

Members everyone(const Roles& roles, std::size_t count) {
  require(roles.lengths.size() == count && roles.parts.size() == count, Fault::shape,
          "each utterance needs a length and its parts");
  Members all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Overlaps shared_stretches(const std::vector<Source>& sources, const Roles& roles,
                          const SourceOptions& options) {
  // Neighbouring segments are often padded into one another.
  constexpr double padding_seconds = 0.25;
  std::vector<std::tuple<dev_t, ino_t, std::string_view>> files(sources.size());
  parallel_for(std::ssize(sources), [&](Index i) {
    struct stat status {};
    const bool is_file = !sources[i].is_command && stat(sources[i].name.c_str(), &status) == 0;
    files[i] = {status.st_dev, status.st_ino, is_file ? "" : std::string_view(sources[i].name)};
  });
  const auto start = [&](Index i) { return span_of(sources[i], options).from; };
  const auto end = [&](Index i) { return span_of(sources[i], options).to.value_or(HUGE_VAL); };
  const auto side = [&](Index i) {
    const std::optional<ChannelChoice> channel = span_of(sources[i], options).channel;
    return channel && !channel->is_mix ? channel->number : 0;
  };
  Overlaps pairs;
  for (Members& set :
       alike(everyone(roles, sources.size()), roles, [&](Index i) { return files[i]; })) {
    std::ranges::sort(set, {}, start);
    for (auto a = set.begin(); a != set.end(); ++a) {
      for (auto b = a + 1; b != set.end() && start(*b) < end(*a); ++b) {
        if (serve_several(roles, *a, *b) && (side(*a) == side(*b) || side(*a) * side(*b) == 0) &&
            (end(*b) <= end(*a) || end(*a) - start(*b) > padding_seconds)) {
          pairs.emplace_back(std::minmax(*a, *b));
        }
      }
    }
  }
  return pairs;
}

}  // namespace

Overlaps shared_audio(const std::vector<Source>& sources, const Roles& roles,
                      const SourceOptions& options) {
  Members members = everyone(roles, sources.size());
  std::erase_if(members, [&](Index i) { return sources[i].is_command; });
  Digests digests(sources.size());
  // A glimpse tells nearly all apart, and only the rest are read whole.
  for (const bool is_glimpse : {true, false}) {
    members = joined(suspects(members, roles, digests));
    std::vector<Source> parts;
    for (const Index i : members) {
      Source& part = parts.emplace_back(sources[i]);
      part.end = is_glimpse ? std::min(part.start + 0.4, part.end.value_or(HUGE_VAL)) : part.end;
      digests[i] = 0;
    }
    for_each_audio(
        parts, options,
        [&](Index m, const Matrix& audio) { digests[members[m]] = digest_of(audio); },
        [](Index /*m*/, const Error& /*error*/) {});
  }
  Overlaps pairs = equal_pairs(members, roles, digests);
  const Overlaps stretches = shared_stretches(sources, roles, options);
  pairs.insert(pairs.end(), stretches.begin(), stretches.end());
  return pairs;
}

Overlaps shared_features(const std::vector<Path>& places, const Roles& roles) {
  Digests digests(places.size());
  const Members members = joined(suspects(everyone(roles, places.size()), roles, digests));
  parallel_for(std::ssize(members), [&](Index m) {
    digests[members[m]] = digest_of(read_matrix(places[members[m]], {}));
  });
  return equal_pairs(members, roles, digests);
}

}  // namespace mess::io
