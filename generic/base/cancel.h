// Stops a long computation from outside. Every parallel loop checks between its steps, so only a
// long serial loop needs a check of its own.
#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <thread>

#include "base/index.h"

namespace mess {

/// What a stopped computation throws. It is no Error, so nothing catches it to reword it.
struct Cancelled {};

/// Asks whether to stop, only ever on the thread that made it, and lets the others know.
class Watch {
 public:
  explicit Watch(std::function<bool()> asks_to_stop) : asks_to_stop_(std::move(asks_to_stop)) {}

  /// Once true, always true.
  bool stopped();

  /// If set, it hears of each file before the work reads it, on any thread, and may fail.
  std::function<void(const std::filesystem::path&)> before_reading;

 private:
  using Clock = std::chrono::steady_clock;

  void rouse_owner();

  std::function<bool()> asks_to_stop_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<bool> stopped_{false};
  std::atomic<bool> asked_{true};  ///< since another thread last looked
  std::atomic<Clock::time_point> next_look_{};
};

/// Puts this thread's work under a watch, or under none, while it lives.
class Watched {
 public:
  explicit Watched(Watch* watch);
  Watched(const Watched&) = delete;
  Watched& operator=(const Watched&) = delete;
  ~Watched();

  static Watch* current();

 private:
  Watch* outer_;
};

/// Throws Cancelled if this thread's work is to stop. Call it only before any lasting change.
void check_cancelled();

/// The same for a loop of short steps, at one step in 1024.
inline void check_cancelled(Index step) {
  if (step % 1024 == 1023) [[unlikely]] {
    check_cancelled();
  }
}

/// Runs the work on a thread of its own, which a cancelled caller leaves to finish alone.
void run_abandonable(std::function<void()> work);

/// The result of work that cannot check for itself, such as a call into a library. If `is_long`,
/// it may outlive the caller, so it must hold by value all that it touches.
template <class Work>
auto abandonable(bool is_long, Work work) {
  if (!is_long) {
    return work();
  }
  const auto result = std::make_shared<std::optional<decltype(work())>>();
  run_abandonable([result, own = std::move(work)]() mutable { result->emplace(own()); });
  return std::move(**result);
}

}  // namespace mess
