// A value that the first thread to want it makes, while the others wait.
#pragma once

#include <mutex>
#include <optional>

#include "threads/parallel.h"

namespace mess {

template <class T>
class Once {
 public:
  /// If `make` fails, the next caller tries again.
  template <class Make>
  const T& get(const Make& make) const {
    const std::lock_guard lock(mutex_);
    if (!value_) {
      isolated([&] { value_.emplace(make()); });
    }
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace mess
