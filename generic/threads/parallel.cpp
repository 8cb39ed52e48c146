#include "threads/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <memory>
#include <mutex>
#include <utility>

#include "base/cancel.h"
#include "base/error.h"
#include "memory/budget.h"

namespace mess {
namespace {

std::atomic<Index> chosen_threads{0};

}  // namespace

Index thread_count() {
  const Index chosen = chosen_threads;
  return chosen > 0 ? chosen : tbb::info::default_concurrency();
}

void set_thread_count(Index count) {
  require_within(static_cast<double>(count), 1, 4096, "the number of threads");
  static std::mutex mutex;
  static tbb::global_control* limit = nullptr;  // outlives the workers, so never freed at exit
  const std::lock_guard lock(mutex);
  delete std::exchange(limit, new tbb::global_control(tbb::global_control::max_allowed_parallelism,
                                                      static_cast<std::size_t>(count)));
  chosen_threads = count;
}

void isolated(const std::function<void()>& work) { tbb::this_task_arena::isolate(work); }

void parallel_for(Index count, const std::function<void(Index)>& body) {
  if (count <= 1 || chosen_threads == 1) {
    for (Index i = 0; i < count; ++i) {
      check_cancelled();
      keep_to_budget();
      body(i);
    }
    return;
  }
  Watch* const watch = Watched::current();
  std::mutex mutex;
  std::exception_ptr failure;
  std::atomic<Index> first_failed{count};
  tbb::parallel_for(Index{0}, count, [&](Index i) {
    if (i > first_failed || (watch != nullptr && watch->stopped())) {
      return;
    }
    try {
      const Watched watched(watch);
      keep_to_budget();
      body(i);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (i < first_failed) {
        first_failed = i;
        failure = std::current_exception();
      }
    }
  });
  check_cancelled();
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace mess
