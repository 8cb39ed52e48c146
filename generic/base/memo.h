// Tables that a command would otherwise build again for every utterance of a corpus.
#pragma once

#include <optional>
#include <tuple>
#include <utility>

namespace mess {

/// make(arguments...), from this thread's last call at the same place if that had equal arguments.
/// `make` is a lambda without captures, so its type is the place and its arguments are all it
/// knows.
template <class Make, class... Arguments>
auto memoised(Make /*make*/, const Arguments&... arguments) {
  using Value = decltype(Make{}(arguments...));
  thread_local std::optional<std::pair<std::tuple<Arguments...>, Value>> last;
  if (!last || last->first != std::tie(arguments...)) {
    Value value = Make{}(arguments...);
    last.emplace(std::tuple(arguments...), std::move(value));
  }
  return last->second;
}

}  // namespace mess
