// Model and test names as small numbers, so that millions of trials stay small.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/record.h"

namespace mess::det {

using NameList = std::vector<std::string>;

class Names {
 public:
  Names() = default;
  /// Fails if a name repeats.
  explicit Names(const std::vector<std::string>& names);

  /// The name's number, counted from 0 in order of first appearance.
  std::uint32_t add(std::string_view name);
  std::optional<std::uint32_t> find(std::string_view name) const;

  const std::string& operator[](std::uint32_t number) const { return names_[number]; }
  const std::vector<std::string>& all() const { return names_; }
  Index size() const { return std::ssize(names_); }

  /// Each name's place in sorted order.
  std::vector<std::uint32_t> ranks() const;
  Names sorted() const;

 private:
  /// The slot of `slots_` that holds the name, or the empty one where it belongs.
  std::size_t slot_of(std::string_view name) const;

  static constexpr std::uint32_t vacant = UINT32_MAX;
  std::vector<std::string> names_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16, vacant);
  std::uint32_t latest_ = 0;  ///< lists repeat a name for many lines
};

/// Stands for a name that a list does not have.
constexpr std::uint32_t absent = UINT32_MAX;

/// The number in `known` of each of the names, or `absent`.
std::vector<std::uint32_t> numbers_among(const Names& known, const Names& names);

/// A trial. Two numbers cannot collide the way two joined names can.
struct Pair {
  std::uint32_t model;
  std::uint32_t test;

  /// From the first two columns of a saved table; fails unless they number these names.
  static Pair from_row(const Matrix& table, Index row, const Names& models, const Names& tests);

  std::uint64_t code() const { return std::uint64_t{model} << 32U | test; }
};

}  // namespace mess::det
