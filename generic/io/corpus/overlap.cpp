#include "io/corpus/overlap.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "io/matrices/kaldi_archive.h"
#include "io/matrices/matrix_file.h"
#include "threads/parallel.h"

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

void ignore_unreadable(Index /*i*/, const Error& /*error*/) {}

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

/// The pairs with the same samples.
Overlaps equal_audio(const std::vector<Source>& sources, const Roles& roles,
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
        ignore_unreadable);
  }
  return equal_pairs(members, roles, digests);
}

/// For each source, a number that it shares with those of the same file or command.
std::vector<Index> files_of(const std::vector<Source>& sources) {
  std::vector<std::optional<FileIdentity>> identities(sources.size());
  parallel_for(std::ssize(sources), [&](Index i) { identities[i] = identity_of(sources[i].name); });
  std::map<std::pair<std::optional<FileIdentity>, std::string_view>, Index> numbers;
  std::vector<Index> files;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::string_view name = identities[i] ? "" : std::string_view(sources[i].name);
    files.push_back(numbers.try_emplace({identities[i], name}, numbers.size()).first->second);
  }
  return files;
}

/// Gives copies of a file one number too, so that their segments can be compared.
void unite_copies(std::vector<Index>& files, const std::vector<Source>& sources,
                  const Roles& roles) {
  std::vector<Source> wholes(std::ranges::max(files) + 1);
  Roles whole_roles{{}, std::vector<Index>(wholes.size())};
  for (std::size_t i = 0; i < sources.size(); ++i) {
    wholes[files[i]].name = sources[i].is_command ? "" : sources[i].name;
    whole_roles.parts[files[i]] |= roles.parts[i];
  }
  const SourceOptions first_channel{ChannelChoice(), {}};
  for (const AudioFacts& facts : survey_sources(wholes, first_channel, ignore_unreadable)) {
    whole_roles.lengths.push_back(facts.samples);
  }
  Members originals = everyone(whole_roles, wholes.size());
  for (const auto& [a, b] : equal_audio(wholes, whole_roles, first_channel)) {
    originals[b] = originals[a];
  }
  std::ranges::transform(files, files.begin(), [&](Index file) { return originals[file]; });
}

void add_shared_stretches(Overlaps& pairs, const std::vector<Source>& sources,
                          const std::vector<Index>& files, const Roles& roles,
                          const SourceOptions& options) {
  // Neighbouring segments are often padded into one another.
  constexpr double padding_seconds = 0.25;
  const auto start = [&](Index i) { return span_of(sources[i], options).from; };
  const auto end = [&](Index i) { return span_of(sources[i], options).to.value_or(HUGE_VAL); };
  const auto side = [&](Index i) {
    const std::optional<ChannelChoice> channel = span_of(sources[i], options).channel;
    return channel && !channel->is_mix ? channel->number : 0;
  };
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
}

}  // namespace

Overlaps shared_audio(const std::vector<Source>& sources, const Roles& roles,
                      const SourceOptions& options) {
  Overlaps pairs = equal_audio(sources, roles, options);
  std::vector<Index> files = files_of(sources);
  if (std::ranges::any_of(sources,
                          [](const Source& s) { return s.from + s.start > 0 || s.to || s.end; })) {
    unite_copies(files, sources, roles);
  }
  add_shared_stretches(pairs, sources, files, roles, options);
  return pairs;
}

Overlaps shared_features(const std::vector<Path>& places, const Roles& roles) {
  Digests digests(places.size());
  const Members members = joined(suspects(everyone(roles, places.size()), roles, digests));
  parallel_for(std::ssize(members), [&](Index m) {
    digests[members[m]] = digest_of(read_matrix(places[members[m]], {}));
  });
  Overlaps pairs = equal_pairs(members, roles, digests);
  // A range of rows is a stretch of its matrix, at the usual rate.
  std::vector<Source> stretches;
  for (const Path& name : places) {
    const KaldiPlace place(name);
    Source& stretch = stretches.emplace_back();
    stretch.name = text(place.file.native(), ':', place.offset);
    if (place.part.rows) {
      stretch.from = static_cast<double>(place.part.rows->first) / 100;
      stretch.to = static_cast<double>(place.part.rows->last + 1) / 100;
    }
  }
  add_shared_stretches(pairs, stretches, files_of(stretches), roles, {});
  return pairs;
}

}  // namespace mess::io
