// Calls a plain C++ function with a command's words, once or over lists on all cores.
//
// Each parameter takes the next operand, converted by its type. The exceptions are `Call&`, the
// options struct, and `Several<T>`, which takes the operand that repeats.
#pragma once

#include <tuple>

#include "binding/convert.h"
#include "threads/parallel.h"

namespace mess::tcl {

template <class T>
struct Several : std::vector<T> {};

/// The state of reading one call's operands, and the length of the lists among them.
class Reading {
 public:
  explicit Reading(Call& call) : call_(call) {}

  Call& call() const { return call_; }
  Tcl_Obj* next() { return call_.operand(next_++); }
  bool last_was_batch() const { return call_.is_batch(next_ - 1); }

  /// Notes a list to map over. A list of one goes with every element of the others.
  void note_list(Index size) {
    require(!length_ || *length_ == size || *length_ == 1 || size == 1, Fault::shape,
            "the lists differ in length: ", length_.value_or(0), " and ", size);
    length_ = length_ && size == 1 ? *length_ : size;
  }
  std::optional<Index> length() const { return length_; }

 private:
  Call& call_;
  std::size_t next_ = 0;
  std::optional<Index> length_;
};

/// One value or a list of them, for an operand that can be mapped over.
template <class T>
class Mapped {
 public:
  Mapped(Reading& reading, Tcl_Obj* word) {
    Call& call = reading.call();
    if (reading.last_was_batch() || (Held<T> && call.command().maps && !is_single_handle(word))) {
      items_ = from_tcl<std::vector<T>>(call, word);
      reading.note_list(std::ssize(items_));
    } else {
      one_.emplace(from_tcl<T>(call, word));
    }
  }

  const T& operator[](Index i) const { return one_ ? *one_ : items_[items_.size() == 1 ? 0 : i]; }

 private:
  std::optional<T> one_;
  std::vector<T> items_;
};

/// Stands in for the options struct of a command that has none.
struct NoOptions {};

/// Reads the value of a parameter of type T, and returns a function from list position to value.
template <class T, class Struct>
auto read_parameter(Reading& reading) {
  Call& call = reading.call();
  if constexpr (std::is_same_v<T, Call>) {
    return [&call](Index /*i*/) -> Call& { return call; };
  } else if constexpr (std::is_same_v<T, Struct>) {
    Struct options{};
    call.assign_options(&options);
    return [options = std::move(options)](Index /*i*/) -> const T& { return options; };
  } else if constexpr (std::is_same_v<T, Matrix> || std::is_same_v<T, std::filesystem::path>) {
    Tcl_Obj* word = reading.next();
    return [items = Mapped<T>(reading, word)](Index i) -> const T& { return items[i]; };
  } else if constexpr (std::is_same_v<T, std::optional<Matrix>>) {
    std::optional<Mapped<Matrix>> given;
    if (Tcl_Obj* word = reading.next()) {
      given.emplace(reading, word);
    }
    return [items = std::move(given)](Index i) { return items ? T((*items)[i]) : T(); };
  } else if constexpr (is_a<T, Several>) {
    reading.next();
    std::vector<Mapped<typename T::value_type>> words;
    words.reserve(call.repeated().size());
    for (Tcl_Obj* word : call.repeated()) {
      words.emplace_back(reading, word);
    }
    return [words = std::move(words)](Index i) {
      T values;
      values.reserve(words.size());
      for (const auto& word : words) {
        values.push_back(word[i]);
      }
      return values;
    };
  } else if constexpr (Held<T>) {
    return [object = find<T>(call, reading.next())](Index /*i*/) -> T& { return *object; };
  } else {
    return [value = from_tcl<T>(call, reading.next())](Index /*i*/) -> const T& { return value; };
  }
}

template <class Struct, class... Parameters>
Stage bind_all_but_first(Call& call, Matrix (*function)(const Matrix&, Parameters...)) {
  Reading reading(call);
  reading.next();
  return [function, getters = std::tuple{read_parameter<std::remove_cvref_t<Parameters>, Struct>(
                        reading)...}](const Matrix& x) {
    return std::apply([&](const auto&... get) { return function(x, get(0)...); }, getters);
  };
}

/// Runs body(i) for each position of a list on all cores, naming the position in any error. If
/// `may_abandon`, a cancelled caller does not wait for it.
void for_each_item(Index length, bool may_abandon, const std::function<void(Index)>& body);

/// Whether a parameter is the function's alone: no part of Tcl, no file, and no object that a later
/// command could change.
template <class T>
inline constexpr bool is_private =
    std::is_same_v<T, Matrix> || !(Held<T> || std::is_same_v<T, Call> || std::is_pointer_v<T> ||
                                   std::is_same_v<T, std::filesystem::path>);

template <class Struct, class Result, class... Parameters>
Tcl_Obj* invoke(Call& call, Result (*function)(Parameters...)) {
  using Getters = std::tuple<decltype(read_parameter<std::remove_cvref_t<Parameters>, Struct>(
      std::declval<Reading&>()))...>;
  Reading reading(call);
  // Braces read the operands from left to right.
  Getters getters{read_parameter<std::remove_cvref_t<Parameters>, Struct>(reading)...};
  const auto at = [function](const Getters& all, Index i) {
    return std::apply([&](const auto&... get) { return function(get(i)...); }, all);
  };
  if constexpr (std::is_void_v<Result>) {
    at(getters, 0);
    return nullptr;
  } else {
    const std::optional<Index> length = reading.length();
    const bool may_abandon =
        (is_private<std::remove_cvref_t<Parameters>> && ...) && call.is_large();
    if (!length && !may_abandon) {
      return to_tcl(call, at(getters, 0));
    }
    struct Job {
      Getters getters;
      std::vector<std::optional<Result>> results;
    };
    const std::shared_ptr<Job> job(new Job{std::move(getters), {}});
    job->results = std::vector<std::optional<Result>>(length.value_or(1));
    for_each_item(std::ssize(job->results), may_abandon,
                  [job, at](Index i) { job->results[i].emplace(at(job->getters, i)); });
    return length ? to_tcl(call, std::move(job->results))
                  : to_tcl(call, std::move(job->results[0]));
  }
}

}  // namespace mess::tcl
