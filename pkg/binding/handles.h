// Objects behind string handles such as mx#42.
//
// A handle's Tcl value starts with no string, and holds its object: when the last such value goes,
// so does the object. Scripts get it inside a list, which list commands can open with no string.
//
// Once Tcl makes the string, a script could name the object by text alone, so it is pinned. A scope
// or `collect` releases the pin, and from then on the object lives while a value holds it or any
// text has its name.
#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "base/description.h"
#include "binding/front_ends.h"
#include "binding/tcl.h"

namespace mess::tcl {

template <class T>
concept Held = std::same_as<decltype(T::kind), const Kind>;

class Object {
 public:
  virtual ~Object() = default;
  virtual const Kind& kind() const = 0;
  virtual Index bytes() const = 0;
  virtual Facts facts() const = 0;

  FrontEnd front_end;
};

template <Held T>
struct Boxed final : Object {
  explicit Boxed(T held) : value(std::move(held)) {}
  const Kind& kind() const override { return T::kind; }
  Index bytes() const override { return value.bytes(); }
  Facts facts() const override { return value.facts(); }

  T value;
};

using Serial = std::uint64_t;
struct Entry;

/// Whether the value, or a list of it alone, holds an object, or did until that was destroyed.
bool is_handle(Tcl_Obj* value);
/// The name of such a value, without pinning.
std::string handle_name(Tcl_Obj* value);
/// The serial in text of the form tag#serial.
std::optional<Serial> parse_handle(std::string_view word);

/// The objects of one interpreter, freed with it.
class Registry {
 public:
  static Registry& of(Tcl_Interp* interp);

  Registry() = default;
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;
  ~Registry();

  /// A new value that holds the object.
  Tcl_Obj* adopt(std::shared_ptr<Object> object);

  /// The object of a handle, or of a list of one handle; of that kind, if one is given.
  const std::shared_ptr<Object>& find(Tcl_Obj* handle, const Kind* kind = nullptr) const;

  /// Frees all the objects, or none if a handle is bad.
  void destroy(const std::vector<Tcl_Obj*>& handles);

  Index count() const { return std::ssize(live_); }
  /// count, bytes and pinned.
  Facts census() const;

  /// Every object made from now on has at least this serial.
  static Serial next_serial();
  std::vector<std::string> pinned() const;
  /// How many pins there have ever been.
  Index pins() const { return pins_; }
  void release_made_from(Serial first);
  void release_pins_after(Index count);

  /// Frees the released objects that no value holds, unless one of the texts names them.
  using TextVisitor = std::function<void(std::string_view)>;
  void free_unnamed(const std::function<void(const TextVisitor&)>& for_each_text);
  /// Searching takes time in proportion to all that a script holds. Searches are spaced so that
  /// they take a ninth of the time at most, or a loop of scopes would be quadratic.
  bool is_sweep_due() const { return has_news_ && Clock::now() >= next_sweep_; }

 private:
  friend struct Entry;
  using Clock = std::chrono::steady_clock;
  using Pins = std::map<Serial, Index>;  ///< each with its number among all pins

  Entry* named(std::string_view word) const;
  Entry& entry_of(Tcl_Obj* handle, const Kind* kind) const;
  Pins::iterator release(Pins::iterator pin);

  std::unordered_map<Serial, Entry*> live_;
  Pins pinned_;
  Index pins_ = 0;
  std::set<Serial> unheld_;  ///< released, and kept only for the text that may name them
  bool has_news_ = false;    ///< some have joined those since the last search
  Clock::time_point next_sweep_;
};

/// Whether the value is one handle, held or in text, rather than a list.
bool is_single_handle(Tcl_Obj* value);
/// The handles of a list, or the one that the value is.
std::vector<Tcl_Obj*> handles_of(Tcl_Obj* value);

}  // namespace mess::tcl
