#include "mess/summary.h"

#include "base/error.h"
#include "data/matrix.h"

namespace mess::tcl {
namespace {

constexpr Index longest_whole = 30;  // elements of a list, or keys of a dict
constexpr Index shown_of_longer = 8;
constexpr Index most_values = 300;  // in the whole summary, however it nests
constexpr Index most_depth = 8;

std::string in_words(const Object& object) {
  if (const auto* boxed = dynamic_cast<const Boxed<Matrix>*>(&object)) {
    const Matrix& x = boxed->value;
    return text("mx ", x.shape(), x.type() == Type::f32 ? " float" : " double",
                x.rate() > 0 ? text(" at ", x.rate(), " Hz") : "");
  }
  std::string words = object.kind().tag;
  const char* separator = " with ";
  for (const auto& [name, fact] : object.facts()) {
    words += text(std::exchange(separator, ", "), name, " ");
    words += std::visit([](const auto& value) { return text(value); }, fact);
  }
  return words;
}

/// The first keys and values of a dict, in turn.
std::vector<Tcl_Obj*> first_pairs(Tcl_Obj* dict, Index pairs) {
  std::vector<Tcl_Obj*> found;
  Tcl_DictSearch search;
  Tcl_Obj* key = nullptr;
  Tcl_Obj* item = nullptr;
  int done = 0;
  for (Tcl_DictObjFirst(nullptr, dict, &search, &key, &item, &done);
       done == 0 && std::ssize(found) < 2 * pairs; Tcl_DictObjNext(&search, &key, &item, &done)) {
    found.insert(found.end(), {key, item});
  }
  Tcl_DictObjDone(&search);
  return found;
}

class Summary {
 public:
  explicit Summary(const Registry& registry) : registry_(registry) {}

  Tcl_Obj* of(Tcl_Obj* value, Index depth) {
    --room_;
    if ((is_list(value) || is_dict(value)) && !is_handle(value)) {
      return of_collection(value, depth);
    }
    if (is_single_handle(value)) {
      try {
        return new_text(in_words(*registry_.find(value)));
      } catch (const Error&) {
        return is_handle(value) ? new_text(handle_name(value) + " (destroyed)") : value;
      }
    }
    return value;
  }

 private:
  Tcl_Obj* of_collection(Tcl_Obj* value, Index depth) {
    const bool paired = is_dict(value);
    const std::vector<Tcl_Obj*> pairs =
        paired ? first_pairs(value, longest_whole) : std::vector<Tcl_Obj*>();
    const std::span<Tcl_Obj* const> words =
        paired ? std::span(pairs) : std::span<Tcl_Obj* const>(elements_of(value));
    Tcl_Size size = static_cast<int>(words.size());
    if (paired) {
      Tcl_DictObjSize(nullptr, value, &size);
    }
    const Index width = paired ? 2 : 1;
    const Index wanted = depth == most_depth ? 0 : size > longest_whole ? shown_of_longer : size;
    Tcl_Obj* list = Tcl_NewListObj(0, nullptr);
    Index shown = 0;
    for (; shown < wanted && room_ > 0; ++shown) {
      for (Tcl_Obj* word : words.subspan(shown * width, width)) {
        Tcl_ListObjAppendElement(nullptr, list, of(word, depth + 1));
      }
    }
    if (shown < size) {
      Tcl_AppendPrintfToObj(list, "%s... (%d %s)", shown > 0 ? " " : "", static_cast<int>(size),
                            paired ? "keys" : "elements");
    }
    return list;
  }

  const Registry& registry_;
  Index room_ = most_values;
};

}  // namespace

Tcl_Obj* summarise(Call& call, Tcl_Obj* value) { return Summary(call.registry()).of(value, 0); }

}  // namespace mess::tcl
