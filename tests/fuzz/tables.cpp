// The reader of lists and tables and all that stands on it, and TextGrids, by the first byte.

#include <array>

#include "det/trials/score_sheet.h"
#include "det/trials/trial_index.h"
#include "fuzz.h"
#include "io/matrices/matrix_file.h"
#include "io/text/table.h"
#include "seg/tracks.h"

namespace mess::fuzz {
namespace {

void read_table_rows(const io::Path& file, const io::TableLayout& layout, std::size_t least) {
  for (io::TableReader table(file, layout); table.next();) {
    check(table.fields().size() >= least, "a row has its fields");
  }
}

const Target tables_target("tables", [](std::string_view bytes) {
  if (bytes.empty()) {
    return;
  }
  constexpr std::array names{"x.csv", "x.tsv", "x.txt", "x.ctm", "x.mlf", "x.TextGrid"};
  const unsigned choice = static_cast<unsigned char>(bytes.front()) % 16;
  bytes.remove_prefix(1);
  if (choice < 3) {
    io::read_matrix(as_file(bytes, names.at(choice)));
  } else if (choice < 6) {
    seg::read_tracks(as_file(bytes, names.at(choice)), {});
  } else if (choice < 9) {
    const io::Path file = as_file(bytes, names.at(choice % 3));
    attempt([&] { read_table_rows(file, {"utterance speaker"}, 2); });
    attempt([&] { read_table_rows(file, {"utterance file", true}, 2); });
    read_table_rows(file, {"utterance recording start end", false, true}, 4);
  } else {  // scores, a null, and a key or an index
    const det::Sheet sheet(as_file(take_until(bytes, '\0'), names.at(choice % 3)));
    const io::Path list = as_file(bytes, "key");
    attempt([&] { sheet.scores_for(det::read_key(list, {})); });
    sheet.scores_for(det::TrialIndex(list).list);
  }
});

}  // namespace
}  // namespace mess::fuzz
