#include "memory/budget.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <chrono>
#include <cmath>
#include <mutex>
#include <thread>

#include "base/error.h"
#include "memory/buffer.h"
#include "memory/machine.h"
#include "memory/scratch.h"

namespace mess {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::microseconds, std::chrono::milliseconds;

constexpr Index megabyte = Index{1} << 20;
constexpr Index least_budget = 64 * megabyte;
/// More than all cores together can make resident, in bytes a microsecond.
constexpr Index fastest_growth = 100000;

std::atomic<Index> chosen_budget{0};
std::atomic<bool> watching{false};
std::atomic<Clock::time_point> review_due{};
/// At the last review: what is resident and cannot be shed, and the part of it outside the heap's
/// blocks, such as code and Tcl's values.
std::atomic<Index> settled_bytes{0};
std::atomic<Index> other_bytes{0};

std::string in_megabytes(double bytes) { return text(std::ceil(bytes / megabyte), 'M'); }

/// The last sixteenth is for what grows between two reviews.
Index usable_bytes() { return memory_budget() - memory_budget() / 16; }

/// Measures the process and makes room. Meanwhile other threads wait at their next step.
void review(bool only_if_due) {
  static std::mutex mutex;
  static Index code_bytes = 0;
  static Clock::time_point trimmed;
  const std::lock_guard lock(mutex);
  if (only_if_due && Clock::now() < review_due.load()) {
    return;
  }
  const Index budget = memory_budget();
  Resident now = resident_memory();
  const auto settled = [&] { return now.total - now.files + code_bytes; };
  if (scratch::file_bytes() == 0) {
    code_bytes = now.files;
  } else if (now.total > settled() + (budget - settled()) / 3) {
    scratch::shed();
    now = resident_memory();
  }
  const bool tight = settled() > budget - budget / 4;
  if (settled() > budget / 2 &&
      (!only_if_due || Clock::now() - trimmed > milliseconds(tight ? 50 : 1000))) {
    trim_heap();
    trimmed = Clock::now();
    now = resident_memory();
  }
  settled_bytes = settled();
  other_bytes = std::max<Index>(0, settled() - heap_bytes());
  review_due = Clock::now() +
               microseconds(std::clamp<Index>((budget - now.total) / fastest_growth, 200, 100000));
}

void review_if_due() {
  if (Clock::now() >= review_due.load()) {
    review(true);
  }
}

bool has_room(double bytes) {
  const auto fits = [&] { return bytes <= static_cast<double>(usable_bytes() - settled_bytes); };
  return fits() || (review(false), fits());
}

[[noreturn]] void fail_for_room(double bytes) {
  fail(Fault::limit, "the memory budget of ", in_megabytes(static_cast<double>(memory_budget())),
       " is too small: this work needs at least ",
       in_megabytes((static_cast<double>(settled_bytes) + bytes) * 16 / 15),
       " for what cannot spill to disk");
}

}  // namespace

Index default_memory_budget() {
  static const Index bytes = allowed_memory() / 4 * 3;
  return bytes;
}

Index memory_budget() {
  const Index chosen = chosen_budget;
  return chosen > 0 ? chosen : default_memory_budget();
}

void set_memory_budget(std::optional<Index> bytes) {
  const Index before = chosen_budget.exchange(bytes.value_or(0));
  try {
    review(false);
    require_room(0);
  } catch (const Error&) {
    chosen_budget = before;
    throw;
  }
  if (bytes) {
    keep_to_budget_in_background();
  }
}

std::optional<Index> parse_budget(std::string_view word) {
  if (word == "default") {
    return std::nullopt;
  }
  double number = 0;
  const char* end = word.data() + word.size();
  const std::string unit = lower_case({std::from_chars(word.data(), end, number).ptr, end});
  const std::size_t place = unit.empty() ? 0 : std::string_view("bkmgt").find(unit[0]);
  require(number > 0 && place != std::string_view::npos &&
              (unit.size() <= 1 || unit.substr(1) == "b" || unit.substr(1) == "ib"),
          Fault::args, "expected a size such as 500M or 2G, or default, but got ", quote(word));
  const double bytes = std::ldexp(number, 10 * static_cast<int>(place));
  require(bytes >= least_budget && bytes <= 0x1p50, Fault::value,
          "the memory budget must be between 64M and 1024T, not ", quote(word));
  return static_cast<Index>(bytes);
}

Facts memory_facts() {
  return {{"budget", memory_budget()},           {"default", Index{chosen_budget == 0 ? 1 : 0}},
          {"resident", resident_memory().total}, {"peak", peak_memory()},
          {"spilled", scratch::used_bytes()},    {"scratch", scratch::file_bytes()}};
}

void keep_to_budget() {
  if (watching) {
    review_if_due();
    require_room(0);
  }
}

void keep_to_budget_in_background() {
  static std::once_flag started;
  std::call_once(started, [] {
    std::thread([] {
      for (;;) {
        std::this_thread::sleep_until(std::max(review_due.load(), Clock::now() + milliseconds(1)));
        try {
          review(true);
        } catch (const std::bad_alloc&) {
          // The work itself will meet that, and report it.
        }
      }
    }).detach();
    watching = true;
  });
}

// Under the default budget the memory that is in use may be that of a program which embeds Tcl, and
// is no reason to refuse.
void require_room(double bytes) {
  if (chosen_budget > 0 ? !has_room(bytes) : bytes > static_cast<double>(usable_bytes())) {
    fail_for_room(bytes);
  }
}

Index heap_limit(double share) {
  review_if_due();
  return static_cast<Index>(share * static_cast<double>(memory_budget())) - other_bytes;
}

}  // namespace mess
