// Matrices computed from files, kept in memory under a budget for the whole process (thesis D.1.2).
#pragma once

#include <any>
#include <optional>
#include <string>

#include "data/matrix.h"
#include "io/files/file.h"

namespace mess::io {

/// Text that changes whenever the file does. Take it before reading the file. Empty if the file
/// cannot be vouched for: it is missing, or so fresh that its clock might not tick before a change.
std::string stamp_of(const Path& path);

/// The same, but it waits until a fresh file can be vouched for.
std::string settled_stamp_of(const Path& path);

struct CacheOptions {
  std::optional<Index> budget;  ///< bytes, by default a quarter of the memory budget
};

struct Cached {
  Matrices results;
  std::any notes;  ///< whatever else the caller knows of them
};

/// What was kept for this stamp and recipe, or no results.
Cached recall(const std::string& stamp, const std::string& recipe);
void remember(const std::string& stamp, const std::string& recipe, const Cached& cached);

/// Applies the options, and returns the budget, bytes, entries, hits and misses.
Facts configure_cache(const CacheOptions& options);

/// Sets the process's memory budget, once the cache has made way, and returns `memory_facts`.
Facts configure_memory(const std::optional<std::string>& size);

}  // namespace mess::io
