#include "mess/saving.h"

#include "binding/package.h"
#include "io/saving/archive.h"

namespace mess::tcl {
namespace {

using io::Node;

/// Null if no package that has been loaded saves such objects.
const Codec* codec_for(std::string_view tag) {
  for (const Package* package : Package::all()) {
    for (const Codec& codec : package->table().codecs()) {
      if (codec.kind.tag == tag) {
        return &codec;
      }
    }
  }
  return nullptr;
}

/// Text such as take#2 is not a handle, but a stale mx#2 is, and must not be saved as text.
bool names_object(Tcl_Obj* value) {
  if (is_handle(value) || !is_single_handle(value)) {
    return is_handle(value);
  }
  const std::string_view word = string_of(value);
  return codec_for(word.substr(0, word.find('#'))) != nullptr;
}

/// Whether the value is a list, in fact or in text, that could have a handle in it.
bool could_hold_objects(Tcl_Obj* value) {
  if (is_list(value) || is_dict(value)) {
    return true;
  }
  const std::string_view text = string_of(value);
  Tcl_Size length = 0;
  return text.find('#') != std::string_view::npos &&
         Tcl_ListObjLength(nullptr, value, &length) == TCL_OK;
}

/// A tree for the value if it has an object in it; otherwise it is best kept as its exact text.
std::optional<Node> encode_objects(Call& call, Tcl_Obj* value, int depth) {
  if (names_object(value)) {
    const std::shared_ptr<Object> object = call.registry().find(value);
    const std::string tag = object->kind().tag;
    const Codec* codec = codec_for(tag);
    require(codec != nullptr, Fault::handle, "cannot save a ", object->kind().noun);
    Record record = codec->save(*object);
    object->front_end.save_in(record);
    return Node{Node::Object{tag, std::move(record)}};
  }
  if (!could_hold_objects(value)) {
    return std::nullopt;
  }
  const std::span<Tcl_Obj*> elements = elements_of(value);
  if (elements.size() == 1 && value->bytes != nullptr && word_of(elements[0]) == string_of(value) &&
      !is_list(elements[0]) && !names_object(elements[0])) {
    return std::nullopt;  // a word that is its own only element
  }
  require(depth < io::deepest_archive, Fault::limit, "cannot save lists nested over ",
          io::deepest_archive, " deep");
  std::vector<std::optional<Node>> found;
  for (Tcl_Obj* element : elements) {
    check_cancelled(std::ssize(found));
    found.push_back(encode_objects(call, element, depth + 1));
  }
  if (std::none_of(found.begin(), found.end(), [](const auto& node) { return node.has_value(); })) {
    return std::nullopt;
  }
  Node::List list;
  for (std::size_t i = 0; i < found.size(); ++i) {
    list.push_back(found[i] ? std::move(*found[i]) : Node{text_of(elements[i], Charset::utf8)});
  }
  return Node{std::move(list)};
}

Ref decode(Call& call, const Node& node) {
  if (const auto* text = std::get_if<std::string>(&node.value)) {
    return Ref(new_text(*text, Charset::utf8));
  }
  if (const auto* object = std::get_if<Node::Object>(&node.value)) {
    if (codec_for(object->tag) == nullptr) {
      check(Tcl_EvalEx(call.interp(), "package require mess::modules", -1, TCL_EVAL_GLOBAL));
    }
    const Codec* codec = codec_for(object->tag);
    require(codec != nullptr, Fault::format, "it holds a kind of object, ", quote(object->tag),
            ", that this TclMess does not know, or whose package was not built");
    const std::shared_ptr<Object> loaded = codec->load(object->record);
    loaded->front_end = FrontEnd::saved_in(object->record);
    return Ref(call.registry().adopt(loaded));
  }
  const auto& items = std::get<Node::List>(node.value);
  Ref list(new_list(std::ssize(items)));
  for (const Node& item : items) {
    check_cancelled();
    Tcl_ListObjAppendElement(nullptr, list.get(), decode(call, item).get());
  }
  return list;
}

}  // namespace

void save(Call& call, Tcl_Obj* value, const io::Path& file) {
  const std::optional<Node> objects = encode_objects(call, value, 0);
  io::write_archive(objects ? *objects : Node{text_of(value, Charset::utf8)}, file);
}

Tcl_Obj* load(Call& call, const io::Path& file) {
  try {
    Tcl_SetObjResult(call.interp(), decode(call, io::read_archive(file)).get());
  } catch (const Error& error) {
    if (error.fault() == Fault::io) {
      throw;
    }
    fail(Fault::format, "cannot load ", quote(file.native()), ": ", error.what());
  }
  return Tcl_GetObjResult(call.interp());
}

}  // namespace mess::tcl
