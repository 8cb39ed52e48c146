#include "net/outputs.h"

#include <deque>
#include <map>
#include <mutex>

#include "memory/budget.h"

namespace mess::net {
namespace {

struct Outputs {
  using Key = std::tuple<std::size_t, Index, Index, std::size_t>;

  std::mutex mutex;
  std::map<Key, Matrix> rows;
  std::deque<Key> order;
  Index bytes = 0;
  Index computed = 0;
  Index remembered = 0;
};

/// Never destroyed, as cancelled work may still be running at exit.
Outputs& all_outputs() {
  static auto& outputs = *new Outputs;
  return outputs;
}

}  // namespace

Matrix remembered_output(std::size_t network, const Matrix& frames,
                         const std::function<Matrix()>& run) {
  const std::string_view bytes(reinterpret_cast<const char*>(frames.row<float>()), frames.bytes());
  const Outputs::Key key{network, frames.rows(), frames.cols(),
                         std::hash<std::string_view>()(bytes)};
  Outputs& all = all_outputs();
  std::unique_lock lock(all.mutex);
  if (const auto found = all.rows.find(key); found != all.rows.end()) {
    ++all.remembered;
    return found->second;
  }
  lock.unlock();
  Matrix row = run();
  lock.lock();
  ++all.computed;
  if (all.rows.emplace(key, row).second) {
    all.order.push_back(key);
    all.bytes += row.bytes();
  }
  for (; all.bytes > memory_budget() / 16; all.order.pop_front()) {
    all.bytes -= all.rows.extract(all.order.front()).mapped().bytes();
  }
  return row;
}

Facts output_counts() {
  const std::lock_guard lock(all_outputs().mutex);
  return {{"computed", all_outputs().computed}, {"remembered", all_outputs().remembered}};
}

}  // namespace mess::net
