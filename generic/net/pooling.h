// A repair of average pooling, which CAM++ networks need.
//
// With ceil_mode, the last window may hang over the end of its input. If count_include_pad is set
// too, ONNX Runtime 1.20 divides by the whole window, where ONNX and PyTorch do not. On a second of
// speech, that turns an embedding by nearly 30 degrees.
#pragma once

#include <string>

namespace mess::net {

/// The model with count_include_pad cleared wherever there is no padding for it to count. Bytes
/// that are no model are left for ONNX Runtime to refuse.
std::string with_pooling_repaired(std::string model);

}  // namespace mess::net
