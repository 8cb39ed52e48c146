#include "net/pooling.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace mess::net {
namespace {

using Bytes = std::string_view;

/// Field numbers of onnx.proto.
constexpr std::uint64_t model_graph = 7;
constexpr std::uint64_t graph_node = 1;
constexpr std::uint64_t node_operator = 4;
constexpr std::uint64_t node_attribute = 5;
constexpr std::uint64_t attribute_name = 1;
constexpr std::uint64_t attribute_integer = 3;
constexpr std::uint64_t attribute_text = 4;
constexpr std::uint64_t attribute_integers = 8;

std::uint64_t take_varint(Bytes& rest) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; !rest.empty() && shift < 64; shift += 7) {
    const auto byte = static_cast<unsigned char>(rest.front());
    rest.remove_prefix(1);
    value |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) {
      break;
    }
  }
  return value;
}

/// The bytes of each value of that field, in a message of protocol buffers.
std::vector<Bytes> values(Bytes message, std::uint64_t field) {
  std::vector<Bytes> found;
  while (!message.empty()) {
    const std::uint64_t key = take_varint(message);
    std::uint64_t length = key % 8 == 1 ? 8 : 4;
    if (key % 8 == 0) {
      Bytes after = message;
      take_varint(after);
      length = message.size() - after.size();
    } else if (key % 8 == 2) {
      length = take_varint(message);
    }
    const Bytes value = message.substr(0, length);
    message.remove_prefix(value.size());
    if (key / 8 == field) {
      found.push_back(value);
    }
  }
  return found;
}

std::vector<Bytes> attribute(Bytes node, Bytes name, std::uint64_t field) {
  for (const Bytes own : values(node, node_attribute)) {
    if (values(own, attribute_name) == std::vector{name}) {
      return values(own, field);
    }
  }
  return {};
}

bool pools_without_padding(Bytes node) {
  return values(node, node_operator) == std::vector<Bytes>{"AveragePool"} &&
         std::ranges::all_of(
             attribute(node, "pads", attribute_integers),
             [](Bytes pad) { return pad.find_first_not_of('\0') == Bytes::npos; }) &&
         std::ranges::none_of(attribute(node, "auto_pad", attribute_text),
                              [](Bytes mode) { return mode.starts_with("SAME"); });
}

}  // namespace

std::string with_pooling_repaired(std::string model) {
  for (const Bytes graph : values(model, model_graph)) {
    for (const Bytes node : values(graph, graph_node)) {
      for (const Bytes flag : attribute(node, "count_include_pad", attribute_integer)) {
        if (flag == "\1" && pools_without_padding(node)) {
          model[flag.data() - model.data()] = 0;
        }
      }
    }
  }
  return model;
}

}  // namespace mess::net
