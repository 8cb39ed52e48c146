// Kaldi's files, by the first byte: an archive, a model, a place in an archive (its end, a line
// break, the archive) or a list of such places (their ends, a null, the archive).

#include "fuzz.h"
#include "gmm/kaldi_model.h"
#include "io/matrices/kaldi_archive.h"
#include "io/matrices/matrix_file.h"

namespace mess::fuzz {
namespace {

/// Without slashes, so that it stays in the private folder.
std::string kaldi_place(const io::Path& archive, std::string_view end) {
  std::string place(end);
  std::erase_if(place, [](char c) { return c == '/' || c == '\r' || c == '\0'; });
  return archive.native() + place;
}

const Target kaldi_target("kaldi", [](std::string_view bytes) {
  if (bytes.empty()) {
    return;
  }
  const unsigned kind = static_cast<unsigned char>(bytes.front()) % 4;
  bytes.remove_prefix(1);
  if (kind == 0) {
    io::read_kaldi_archive(as_file(bytes, "x.ark"));
  } else if (kind == 1) {
    gmm::read_kaldi_model(as_file(bytes, "x.dubm"));
  } else if (kind == 2) {
    const std::string_view end = take_until(bytes, '\n');
    io::read_matrix(kaldi_place(as_file(bytes, "x.ark"), end));
  } else {
    std::string_view ends = take_until(bytes, '\0');
    const io::Path archive = as_file(bytes, "x.ark");
    std::string list;
    while (!ends.empty()) {
      list += text("u", ends.size(), " ");
      list += kaldi_place(archive, take_until(ends, '\n')) + '\n';
    }
    io::read_kaldi_archive(as_file(list, "x.scp"));
  }
});

}  // namespace
}  // namespace mess::fuzz
