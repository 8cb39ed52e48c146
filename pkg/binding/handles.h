// Objects behind string handles such as mx#42.
//
// A handle's Tcl value starts with no string, and holds its object: when the last such value goes,
// so does the object. Once Tcl makes the string, a script could name the object by text alone, so
// the object is pinned until a scope ends, `collect` finds no mention of it, or it is destroyed.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "base/facts.h"
#include "binding/lineage.h"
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

/// Whether the value holds an object, or did until that was destroyed.
bool is_handle(const Tcl_Obj* value);
/// The name of such a value, without pinning.
std::string handle_name(const Tcl_Obj* value);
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
  const std::set<Serial>& pinned() const { return pinned_; }
  /// Frees the object unless a value holds it.
  void unpin(Serial serial);
  /// Makes a plain string that is the name of an object hold it.
  void attach(Tcl_Obj* name);

 private:
  friend struct Entry;
  Entry* named(std::string_view word) const;
  Entry& entry_of(Tcl_Obj* handle, const Kind* kind) const;

  std::unordered_map<Serial, Entry*> live_;
  std::set<Serial> pinned_;
};

/// Whether the value is one handle, held or in text, rather than a list.
bool is_single_handle(Tcl_Obj* value);
/// The handles of a list, or the one that the value is.
std::vector<Tcl_Obj*> handles_of(Tcl_Obj* value);

}  // namespace mess::tcl
