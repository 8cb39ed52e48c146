// NumPy's and HTK's files, by the first byte.

#include "fuzz.h"
#include "io/matrices/matrix_file.h"

namespace mess::fuzz {
namespace {

const Target matrices_target("matrices", [](std::string_view bytes) {
  if (bytes.empty()) {
    return;
  }
  const io::Path file = as_file(bytes.substr(1), bytes.front() % 2 == 0 ? "x.npy" : "x.htk");
  const Facts facts = io::matrix_facts(file);
  const Matrix x = io::read_matrix(file);
  check(facts[0].second == Fact(x.rows()) && facts[1].second == Fact(x.cols()),
        "the header gives the size");
});

}  // namespace
}  // namespace mess::fuzz
