// An entry of a wav.scp.

#include "io/corpus/wav_scp.h"

#include "fuzz.h"

namespace mess::fuzz {
namespace {

const Target wav_scp_target("wav_scp", [](std::string_view bytes) {
  const io::Source source = io::source_of_entry(bytes);
  check(bytes.ends_with('|') || (!source.is_command && source.name == bytes),
        "an entry without a bar is a path");
  check(source.from >= 0 && source.to.value_or(0) >= 0, "times are not negative");
});

}  // namespace
}  // namespace mess::fuzz
