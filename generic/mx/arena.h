// Working memory that lies in its owner until that is used up, and then comes from the heap. A tiny
// formula would otherwise spend longer on allocation than on arithmetic.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>

namespace mess::mx {

template <std::size_t Bytes>
class Arena {
 public:
  Arena() {}  // NOLINT(modernize-use-equals-default): that could zero the bytes
  std::pmr::memory_resource* get() { return &resource_; }

 private:
  alignas(64) std::array<std::byte, Bytes> bytes_;
  std::pmr::monotonic_buffer_resource resource_{bytes_.data(), Bytes};
};

}  // namespace mess::mx
