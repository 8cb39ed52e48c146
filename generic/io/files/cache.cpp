#include "io/files/cache.h"

#include <sys/stat.h>

#include <chrono>
#include <mutex>
#include <random>
#include <thread>
#include <unordered_map>

#include "memory/budget.h"

namespace mess::io {
namespace {

class Cache {
 public:
  Cached find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(key);
    ++(found == entries_.end() ? misses_ : hits_);
    return found == entries_.end() ? Cached() : found->second;
  }

  void add(const std::string& key, const Cached& cached) {
    const std::lock_guard lock(mutex_);
    const Index cost = cost_of(key, cached.results);
    if (cost <= budget() && !entries_.contains(key)) {
      shrink_to(budget() - cost);
      keys_.push_back(&entries_.emplace(key, cached).first->first);
      bytes_ += cost;
    }
  }

  Facts configure(const CacheOptions& options) {
    const std::lock_guard lock(mutex_);
    require(options.budget.value_or(0) >= 0, Fault::value, "-budget must not be negative");
    chosen_budget_ = options.budget ? options.budget : chosen_budget_;
    shrink_to(budget());
    return {{"budget", budget()},
            {"bytes", bytes_},
            {"entries", std::ssize(keys_)},
            {"hits", hits_},
            {"misses", misses_}};
  }

  void prepare_for(Index memory) {
    const std::lock_guard lock(mutex_);
    shrink_to(budget(memory));
  }

 private:
  Index budget(Index memory = memory_budget()) const { return chosen_budget_.value_or(memory / 4); }

  static Index cost_of(const std::string& key, const Matrices& results) {
    Index cost = std::ssize(key);
    for (const Matrix& x : results) {
      cost += x.bytes();
    }
    return cost;
  }

  /// At random: experiments sweep the corpus in a cycle, and evicting the least recently used entry
  /// would then always drop the one that is needed next.
  void shrink_to(Index bytes) {
    while (bytes_ > bytes) {
      std::swap(keys_[random_() % keys_.size()], keys_.back());
      const auto victim = entries_.find(*keys_.back());
      bytes_ -= cost_of(victim->first, victim->second.results);
      entries_.erase(victim);
      keys_.pop_back();
    }
  }

  std::mutex mutex_;
  std::unordered_map<std::string, Cached> entries_;
  std::vector<const std::string*> keys_;
  std::minstd_rand random_;
  std::optional<Index> chosen_budget_;
  Index bytes_ = 0;
  Index hits_ = 0;
  Index misses_ = 0;
};

Cache& cache() {
  static auto* const instance = new Cache;
  return *instance;
}

}  // namespace

std::string stamp_of(const Path& path) {
  using std::chrono::milliseconds, std::chrono::nanoseconds, std::chrono::seconds;
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return "";
  }
  // The change time, unlike the modification time, cannot be set back.
  const nanoseconds changed = seconds(status.st_ctim.tv_sec) + nanoseconds(status.st_ctim.tv_nsec);
  const milliseconds tick(status.st_ctim.tv_nsec == 0 ? 2000 : 20);
  if (std::chrono::abs(std::chrono::system_clock::now().time_since_epoch() - changed) < tick) {
    return "";
  }
  return text(status.st_dev, ':', status.st_ino, ':', status.st_size, ':', changed.count(), ':',
              status.st_mtim.tv_sec, '.', status.st_mtim.tv_nsec);
}

std::string settled_stamp_of(const Path& path) {
  std::string stamp = stamp_of(path);
  for (int tries = 0; stamp.empty() && identity_of(path) && tries < 500; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    stamp = stamp_of(path);
  }
  return stamp;
}

Cached recall(const std::string& stamp, const std::string& recipe) {
  return cache().find(stamp + ' ' + recipe);
}

void remember(const std::string& stamp, const std::string& recipe, const Cached& cached) {
  if (!stamp.empty()) {
    cache().add(stamp + ' ' + recipe, cached);
  }
}

Facts configure_cache(const CacheOptions& options) { return cache().configure(options); }

Facts configure_memory(const std::optional<std::string>& size) {
  if (size) {
    const std::optional<Index> bytes = parse_budget(*size);
    cache().prepare_for(bytes.value_or(default_memory_budget()));
    set_memory_budget(bytes);
  }
  return memory_facts();
}

}  // namespace mess::io
