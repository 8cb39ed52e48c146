#include "det/trials/test_channels.h"

#include <algorithm>
#include <unordered_map>

#include "io/corpus/listing.h"

namespace mess::det {

Side side_of(std::string_view test, std::string_view joints) {
  const std::size_t letter = test.size() > 2 ? std::string_view("abAB").find(test.back()) : 4;
  if (letter < 4 && joints.find(test[test.size() - 2]) != std::string_view::npos) {
    return {std::string(test.substr(0, test.size() - 2)), static_cast<Index>(letter % 2 + 1)};
  }
  return {std::string(test), 0};
}

std::map<std::string, Side> sides_of(const Names& tests) {
  std::map<std::string, Side> sides;
  for (const std::string& test : tests.all()) {
    sides.emplace(test, side_of(test));
  }
  return sides;
}

std::string_view bare_segment(std::string_view segment) {
  segment.remove_prefix(segment.rfind('/') + 1);
  for (const std::string_view extension : {".sph", ".flac"}) {
    segment.remove_suffix(segment.ends_with(extension) ? extension.size() : 0);
  }
  return segment;
}

namespace {

/// One way to take a test's name.
struct Spelling {
  std::string segment;
  Index channel;
  bool is_side;
};

std::vector<Spelling> spellings_of(std::string_view test) {
  const Side side = side_of(test);
  std::vector<Spelling> ways{{std::string(bare_segment(side.first)), side.second, side.second > 0}};
  if (const Side kaldi = side_of(test, "_-"); kaldi.second > 0) {
    ways.push_back({std::string(bare_segment(kaldi.first)), kaldi.second, false});
  }
  return ways;
}

bool has_sides(const Names& tests) {
  return std::any_of(tests.all().begin(), tests.all().end(),
                     [](const std::string& test) { return side_of(test).second > 0; });
}

}  // namespace

std::vector<std::uint32_t> match_names(const Names& known, const Names& names) {
  std::vector<std::uint32_t> numbers = numbers_among(known, names);
  if (std::count(numbers.begin(), numbers.end(), absent) == 0) {
    return numbers;
  }
  const auto by_stem = [](const Names& all) {
    std::unordered_map<std::string_view, std::uint32_t> sole;
    for (std::uint32_t number = 0; number < all.size(); ++number) {
      const auto [entry, is_new] = sole.emplace(io::without_audio_extension(all[number]), number);
      entry->second = is_new ? number : absent;
    }
    return sole;
  };
  const auto theirs = by_stem(known);
  for (const auto& [stem, number] : by_stem(names)) {
    if (const auto found = theirs.find(stem);
        number != absent && numbers[number] == absent && found != theirs.end()) {
      numbers[number] = found->second;
    }
  }
  return numbers;
}

std::vector<std::uint32_t> match_tests(const Names& known, const Names& tests) {
  std::vector<std::uint32_t> numbers = match_names(known, tests);
  if (std::count(numbers.begin(), numbers.end(), absent) == 0 ||
      !(has_sides(known) || has_sides(tests))) {
    return numbers;
  }
  std::unordered_multimap<std::string, std::pair<Spelling, std::uint32_t>> by_segment;
  for (std::uint32_t number = 0; number < known.size(); ++number) {
    for (const Spelling& way : spellings_of(known[number])) {
      by_segment.emplace(way.segment, std::pair(way, number));
    }
  }
  std::vector<Index> claims(known.size());
  std::vector<std::uint32_t> guesses(numbers.size(), absent);
  for (std::uint32_t test = 0; test < tests.size(); ++test) {
    if (numbers[test] != absent) {
      ++claims[numbers[test]];
      continue;
    }
    Index candidates = 0;
    for (const Spelling& ours : spellings_of(tests[test])) {
      for (auto [entry, end] = by_segment.equal_range(ours.segment); entry != end; ++entry) {
        const auto& [theirs, number] = entry->second;
        if ((ours.is_side || theirs.is_side) &&
            (ours.channel == theirs.channel || ours.channel == 0 || theirs.channel == 0)) {
          guesses[test] = ++candidates == 1 ? number : absent;
          ++claims[number];
        }
      }
    }
  }
  for (std::size_t test = 0; test < numbers.size(); ++test) {
    if (guesses[test] != absent && claims[guesses[test]] == 1) {
      numbers[test] = guesses[test];
    }
  }
  return numbers;
}

}  // namespace mess::det
