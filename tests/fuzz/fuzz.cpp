#include "fuzz.h"

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <string>

#include "threads/parallel.h"

namespace mess::fuzz {
namespace {

auto& registered_targets() {
  static std::map<std::string_view, void (*)(std::string_view)> targets;
  return targets;
}

void (*chosen_target)(std::string_view) = nullptr;
std::vector<io::Path> files_of_input;

}  // namespace

Target::Target(std::string_view name, void (*parse)(std::string_view)) {
  registered_targets()[name] = parse;
}

io::Path as_file(std::string_view bytes, std::string_view name) {
  static const io::Path folder = std::filesystem::temp_directory_path();  // see tests/fuzz/run
  io::Path path = files_of_input.emplace_back(folder / name);
  std::ofstream file(path, std::ios::binary);
  check(static_cast<bool>(file << bytes << std::flush), "the input can be written");
  return path;
}

std::string_view take_until(std::string_view& bytes, char separator) {
  const std::string_view part = bytes.substr(0, bytes.find(separator));
  bytes.remove_prefix(std::min(part.size() + 1, bytes.size()));
  return part;
}

void check(bool holds, std::string_view property) {
  if (!holds) {
    std::cerr << "it is not true that " << property << '\n';
    std::abort();
  }
}

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("MESS_FUZZ_TARGET");
  check(name != nullptr && registered_targets().contains(name), "MESS_FUZZ_TARGET names a target");
  chosen_target = registered_targets()[name];
  set_thread_count(1);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  attempt([&] { chosen_target({reinterpret_cast<const char*>(data), size}); });
  for (; !files_of_input.empty(); files_of_input.pop_back()) {
    std::filesystem::remove(files_of_input.back());
  }
  return 0;
}

}  // namespace mess::fuzz
