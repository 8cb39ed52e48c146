// The most memory that the process may have resident. Matrices stay in memory until it holds half
// of that, and further ones go to scratch space, whose pages are dropped before they fill the rest.
#pragma once

#include <optional>
#include <string_view>

#include "base/description.h"

namespace mess {

Index memory_budget();

/// Three quarters of what the process is allowed.
Index default_memory_budget();

/// Nothing restores the default. Fails, and changes nothing, if the process already holds more.
void set_memory_budget(std::optional<Index> bytes);

/// From a size such as 1.5G, 500M or a number of bytes; nothing from "default".
std::optional<Index> parse_budget(std::string_view word);

/// The budget, whether it is the default, and the bytes resident, at their peak, spilled and on
/// disk.
Facts memory_facts();

/// Measures the process if that is due, and makes room. Cheap enough for every step of a loop.
/// Fails with Fault::limit if what cannot spill has filled a budget that the user chose.
void keep_to_budget();

/// Has a thread, which sleeps nearly always, make room in the middle of steps too. Until this is
/// called, `keep_to_budget` does nothing.
void keep_to_budget_in_background();

/// Fails with Fault::limit unless the budget has room for that many more bytes that cannot spill.
void require_room(double bytes);

/// The most that the heap's blocks may take if the process is to stay within this share of the
/// budget.
Index heap_limit(double share);

}  // namespace mess
