#include "det/trials/names.h"

#include <algorithm>
#include <numeric>

namespace mess::det {

Names::Names(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    require(!find(name), Fault::value, "the name ", quote(name), " repeats");
    add(name);
  }
}

std::size_t Names::slot_of(std::string_view name) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = std::hash<std::string_view>()(name) & mask;
  while (slots_[slot] != vacant && names_[slots_[slot]] != name) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

std::uint32_t Names::add(std::string_view name) {
  if (!names_.empty() && names_[latest_] == name) {
    return latest_;
  }
  if (4 * names_.size() >= slots_.size()) {
    slots_.assign(2 * slots_.size(), vacant);
    for (std::uint32_t number = 0; number < names_.size(); ++number) {
      slots_[slot_of(names_[number])] = number;
    }
  }
  std::uint32_t& number = slots_[slot_of(name)];
  if (number == vacant) {
    names_.emplace_back(name);
    number = static_cast<std::uint32_t>(names_.size() - 1);
  }
  return latest_ = number;
}

std::optional<std::uint32_t> Names::find(std::string_view name) const {
  const std::uint32_t number = slots_[slot_of(name)];
  return number == vacant ? std::nullopt : std::optional(number);
}

std::vector<std::uint32_t> Names::ranks() const {
  std::vector<std::uint32_t> order(names_.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return names_[a] < names_[b]; });
  std::vector<std::uint32_t> ranks(order.size());
  for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
    ranks[order[rank]] = rank;
  }
  return ranks;
}

Names Names::sorted() const {
  std::vector<std::string> names = names_;
  std::sort(names.begin(), names.end());
  return Names(names);
}

std::vector<std::uint32_t> numbers_among(const Names& known, const Names& names) {
  std::vector<std::uint32_t> numbers;
  for (const std::string& name : names.all()) {
    numbers.push_back(known.find(name).value_or(absent));
  }
  return numbers;
}

Pair Pair::from_row(const Matrix& table, Index row, const Names& models, const Names& tests) {
  const auto number = [&](Index column, const Names& names) {
    require_within(table.at(row, column), 0, static_cast<double>(names.size() - 1),
                   "the number of a name");
    return static_cast<std::uint32_t>(table.at(row, column));
  };
  return {number(0, models), number(1, tests)};
}

}  // namespace mess::det
