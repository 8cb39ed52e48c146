#include "binding/handles.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstring>

#include "base/error.h"

namespace mess::tcl {

/// Lives while a value points to it or it is pinned, so it may outlast its object and its registry.
struct Entry {
  Serial serial;
  const char* tag;
  Registry* owner;
  std::shared_ptr<Object> object;
  Index holders = 0;
  bool is_released = false;

  std::string name() const { return tag + ("#" + std::to_string(serial)); }

  void pin() const {
    if (owner != nullptr && !is_released) {
      owner->pinned_.emplace(serial, ++owner->pins_);
    }
  }

  /// Frees the object, and the entry too if no value points to it.
  void discard() {
    if (owner != nullptr) {
      owner->live_.erase(serial);
      owner->pinned_.erase(serial);
      owner->unheld_.erase(serial);
    }
    owner = nullptr;
    object.reset();
    if (holders == 0) {
      delete this;
    }
  }

  void discard_if_unused() {
    if (holders == 0 && owner != nullptr && is_released) {
      owner->unheld_.insert(serial);
      owner->has_news_ = true;
    } else if (holders == 0 && (owner == nullptr || !owner->pinned_.contains(serial))) {
      discard();
    }
  }
};

namespace {

std::atomic<Serial> serials{1};

/// Enough for a proc that loops over its utterances and gives each to another that does.
constexpr int list_depth = 2;

Entry& entry_in(const Tcl_Obj* value) {
  return *static_cast<Entry*>(value->internalRep.twoPtrValue.ptr1);
}

void hold(Tcl_Obj* value, Entry& entry);

void release_value(Tcl_Obj* value) {
  Entry& entry = entry_in(value);
  // A value that is only changing type, as under `llength`, goes on naming the object in text.
  if (value->refCount > 0 && value->bytes != nullptr && value->length > 0) {
    entry.pin();
  }
  --entry.holders;
  entry.discard_if_unused();
}

void duplicate_value(Tcl_Obj* from, Tcl_Obj* to) { hold(to, entry_in(from)); }

void spell_value(Tcl_Obj* value) {
  const std::string name = entry_in(value).name();
  value->bytes = static_cast<char*>(Tcl_Alloc(name.size() + 1));
  std::memcpy(value->bytes, name.c_str(), name.size() + 1);
  value->length = static_cast<int>(name.size());
  entry_in(value).pin();
}

const Tcl_ObjType handle_type{"mess handle", release_value, duplicate_value, spell_value, nullptr};

void hold(Tcl_Obj* value, Entry& entry) {
  value->typePtr = &handle_type;
  value->internalRep.twoPtrValue.ptr1 = &entry;
  ++entry.holders;
}

/// The value inside lists of one, if that holds an object. No value changes its type.
Tcl_Obj* holder_in(Tcl_Obj* value) {
  while (value->typePtr != &handle_type) {
    Tcl_Size count = 0;
    Tcl_Obj** elements = nullptr;
    if (!is_list(value) || Tcl_ListObjGetElements(nullptr, value, &count, &elements) != TCL_OK ||
        count != 1) {
      return nullptr;
    }
    value = elements[0];
  }
  return value;
}

/// Tcl reads a plain word as a list of that word, and so on without end.
bool only_repeats(Tcl_Obj* element, Tcl_Obj* list) {
  return element->bytes != nullptr && list->bytes != nullptr && !is_list(element) &&
         !is_single_handle(element) && string_of(element) == string_of(list);
}

/// The element of a list of one, however deeply it is wrapped.
Tcl_Obj* unwrapped(Tcl_Obj* value) {
  while (value->typePtr != &handle_type && (is_list(value) || !is_single_handle(value))) {
    Tcl_Size count = 0;
    Tcl_Obj** elements = nullptr;
    if (Tcl_ListObjGetElements(nullptr, value, &count, &elements) != TCL_OK || count != 1 ||
        only_repeats(elements[0], value)) {
      break;
    }
    value = elements[0];
  }
  return value;
}

}  // namespace

bool is_handle(Tcl_Obj* value) { return holder_in(value) != nullptr; }

std::string handle_name(Tcl_Obj* value) { return entry_in(holder_in(value)).name(); }

std::optional<Serial> parse_handle(std::string_view word) {
  const std::size_t mark = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (mark == 0 || mark == std::string_view::npos || word[mark] != '#') {
    return std::nullopt;
  }
  Serial serial = 0;
  const char* end = word.data() + word.size();
  const auto parsed = std::from_chars(word.data() + mark + 1, end, serial);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(serial) : std::nullopt;
}

bool is_single_handle(Tcl_Obj* value) {
  return is_handle(value) || (!is_list(value) && !is_dict(value) && parse_handle(string_of(value)));
}

std::vector<Tcl_Obj*> handles_of(Tcl_Obj* value) {
  if (is_single_handle(value)) {
    return {value};
  }
  const std::span<Tcl_Obj*> elements = elements_of(value);
  return {elements.begin(), elements.end()};
}

Registry& Registry::of(Tcl_Interp* interp) {
  // A safe interpreter has commands only as its parent's sandbox, and works on the same objects.
  const bool is_sandbox = Tcl_IsSafe(interp) != 0 && Tcl_GetParent(interp) != nullptr;
  return interp_data<Registry>(is_sandbox ? Tcl_GetParent(interp) : interp, "mess objects");
}

Registry::~Registry() {
  for (const auto& [serial, entry] : std::exchange(live_, {})) {
    entry->discard();
  }
}

Tcl_Obj* Registry::adopt(std::shared_ptr<Object> object) {
  auto* entry = new Entry{serials++, object->kind().tag, this, std::move(object)};
  live_.emplace(entry->serial, entry);
  Tcl_Obj* value = Tcl_NewObj();
  Tcl_InvalidateStringRep(value);
  hold(value, *entry);
  for (int depth = 0; depth < list_depth; ++depth) {
    value = Tcl_NewListObj(1, &value);
  }
  return value;
}

Entry* Registry::named(std::string_view word) const {
  const auto found = live_.find(parse_handle(word).value_or(0));
  return found != live_.end() && found->second->name() == word ? found->second : nullptr;
}

Entry& Registry::entry_of(Tcl_Obj* handle, const Kind* kind) const {
  const auto expected = [&] {
    return text("expected a ", kind != nullptr ? kind->noun : "valid", " handle but got ");
  };
  Tcl_Obj* one = unwrapped(handle);
  if (!is_single_handle(one)) {
    const std::size_t count = is_list(one) ? elements_of(one).size() : 1;
    const bool several = count == 0 || (count > 1 && is_single_handle(elements_of(one)[0]));
    fail(Fault::handle, expected(), several ? text("a list of ", count) : describe(one));
  }
  Entry* entry = is_handle(one) ? &entry_in(one) : named(string_of(one));
  if (entry == nullptr || entry->owner != this) {
    fail(Fault::handle, "stale or unknown handle ", describe(one),
         ": its object was freed, or belongs to another interpreter");
  }
  if (kind != nullptr && entry->object->kind() != *kind) {
    fail(Fault::handle, expected(), "the ", entry->object->kind().noun, " ", describe(one));
  }
  return *entry;
}

const std::shared_ptr<Object>& Registry::find(Tcl_Obj* handle, const Kind* kind) const {
  return entry_of(handle, kind).object;
}

void Registry::destroy(const std::vector<Tcl_Obj*>& handles) {
  std::set<Entry*> entries;
  for (Tcl_Obj* handle : handles) {
    entries.insert(&entry_of(handle, nullptr));
  }
  for (Entry* entry : entries) {
    entry->discard();
  }
}

Facts Registry::census() const {
  Index bytes = 0;
  for (const auto& [serial, entry] : live_) {
    bytes += entry->object->bytes();
  }
  return {{"count", count()}, {"bytes", bytes}, {"pinned", std::ssize(pinned_)}};
}

Serial Registry::next_serial() { return serials; }

std::vector<std::string> Registry::pinned() const {
  std::vector<std::string> names;
  for (const auto& [serial, number] : pinned_) {
    names.push_back(live_.at(serial)->name());
  }
  return names;
}

Registry::Pins::iterator Registry::release(Pins::iterator pin) {
  Entry& entry = *live_.at(pin->first);
  entry.is_released = true;
  entry.discard_if_unused();
  return pinned_.erase(pin);
}

void Registry::release_made_from(Serial first) {
  for (auto pin = pinned_.lower_bound(first); pin != pinned_.end();) {
    pin = release(pin);
  }
}

void Registry::release_pins_after(Index count) {
  for (auto pin = pinned_.begin(); pins_ > count && pin != pinned_.end();) {
    pin = pin->second > count ? release(pin) : std::next(pin);
  }
}

void Registry::free_unnamed(const std::function<void(const TextVisitor&)>& for_each_text) {
  has_news_ = false;
  if (unheld_.empty()) {
    return;
  }
  const Clock::time_point start = Clock::now();
  std::set<Serial> unnamed = unheld_;
  for_each_text([&](std::string_view text) {
    for (std::size_t mark = 0; (mark = text.find('#', mark)) != std::string_view::npos; ++mark) {
      Serial serial = 0;
      std::from_chars(text.data() + mark + 1, text.data() + text.size(), serial);
      if (unheld_.contains(serial) && text.substr(0, mark).ends_with(live_.at(serial)->tag)) {
        unnamed.erase(serial);
      }
    }
  });
  const Clock::time_point end = Clock::now();
  next_sweep_ = end + 8 * (end - start);
  for (const Serial serial : unnamed) {
    if (unheld_.contains(serial)) {
      live_.at(serial)->discard();
    }
  }
}

}  // namespace mess::tcl
