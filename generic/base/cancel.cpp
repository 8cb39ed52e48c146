#include "base/cancel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <future>
#include <utility>

namespace mess {
namespace {

using namespace std::chrono_literals;

thread_local Watch* current_watch = nullptr;

std::atomic<int> running_alone{0};

/// A library that cleans up at exit would pull its memory from under abandoned work.
void exit_if_running(int status, void* /*unused*/) {
  if (running_alone > 0) {
    std::fflush(nullptr);
    _exit(status);
  }
}

}  // namespace

bool Watch::stopped() {
  if (stopped_) {
    return true;
  }
  if (std::this_thread::get_id() == owner_) {
    if (!asked_.load(std::memory_order_relaxed)) {
      asked_ = true;
    }
    if (asks_to_stop_()) {
      stopped_ = true;
    }
    return stopped_;
  }
  const Clock::time_point now = Clock::now();
  Clock::time_point due = next_look_;
  if (now >= due && next_look_.compare_exchange_strong(due, now + 15ms) &&
      !asked_.exchange(false)) {
    rouse_owner();
  }
  return stopped_;
}

// An owner that has done its share of a loop only waits, and asks nothing until it gets a task. So
// each idle thread is offered one, which the others hold for a moment to leave one for the owner.
void Watch::rouse_owner() {
  const Clock::time_point end = Clock::now() + 300us;
  const auto visit = [&](int /*task*/) {
    if (std::this_thread::get_id() == owner_) {
      stopped();
    }
    while (!asked_ && !stopped_ && Clock::now() < end) {
      std::this_thread::yield();
    }
  };
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), visit, tbb::simple_partitioner());
  });
}

Watched::Watched(Watch* watch) : outer_(std::exchange(current_watch, watch)) {}

Watched::~Watched() { current_watch = outer_; }

Watch* Watched::current() { return current_watch; }

void check_cancelled() {
  if (current_watch != nullptr && current_watch->stopped()) {
    throw Cancelled();
  }
}

void run_abandonable(std::function<void()> work) {
  if (current_watch == nullptr) {
    work();
    return;
  }
  const auto abandoned = std::make_shared<std::atomic<bool>>(false);
  std::packaged_task<void()> task([abandoned, own = std::move(work)]() mutable {
    ++running_alone;
    const std::shared_ptr<void> running(nullptr, [](void* /*none*/) { --running_alone; });
    // What the work holds is released before the caller goes on.
    const std::function<void()> once = std::exchange(own, nullptr);
    Watch watch([&] { return abandoned->load(); });
    const Watched watched(&watch);
    once();
  });
  std::future<void> done = task.get_future();
  [[maybe_unused]] static const int registered = on_exit(exit_if_running, nullptr);
  std::thread(std::move(task)).detach();
  while (done.wait_for(5ms) != std::future_status::ready) {
    if (current_watch->stopped()) {
      *abandoned = true;
      throw Cancelled();
    }
  }
  done.get();
}

}  // namespace mess
