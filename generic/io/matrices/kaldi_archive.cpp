#include "io/matrices/kaldi_archive.h"

#include <charconv>

#include "base/cancel.h"
#include "io/matrices/matrix_file.h"
#include "io/text/table.h"
#include "threads/parallel.h"

namespace mess::io {
namespace {

std::optional<Index> parse_position(std::string_view word) {
  Index value = -1;
  const char* end = word.data() + word.size();
  return std::from_chars(word.data(), end, value).ptr == end && value >= 0 ? std::optional(value)
                                                                           : std::nullopt;
}

/// "first:last", or ":" for all.
std::optional<KaldiRange> parse_kaldi_range(std::string_view word, const Path& name) {
  if (word == ":") {
    return std::nullopt;
  }
  const std::size_t colon = word.find(':');
  const std::optional<Index> first = parse_position(word.substr(0, colon));
  const std::optional<Index> last = parse_position(word.substr(colon + 1));
  if (colon == std::string_view::npos || !first || !last) {
    fail(Fault::format, "cannot read ", quote(name.native()),
         ": expected a range such as [0:99] or [0:99,0:12]");
  }
  return KaldiRange{*first, *last};
}

bool is_there(const Path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

/// Each key, and how to get its matrix.
using Loaders = std::map<std::string, std::function<Matrix()>>;

KeyedMatrices load_all(const Loaders& loaders) {
  KeyedMatrices matrices;
  std::vector<std::pair<Matrix*, const std::function<Matrix()>*>> work;
  for (const auto& [key, load] : loaders) {
    check_cancelled(std::ssize(work));
    work.emplace_back(&matrices[key], &load);
  }
  parallel_for(std::ssize(work), [&](Index i) { *work[i].first = (*work[i].second)(); });
  return matrices;
}

KeyedMatrices read_ark(const Path& path) {
  Cursor cursor(path);
  Loaders loaders;
  while (skip_kaldi_space(cursor)) {
    require(cursor.peek(1) != "[" && cursor.peek(2) != kaldi_binary_mark, Fault::format,
            "expected a key at byte ", cursor.position(), ", not an object without one");
    const std::string key = take_kaldi_token(cursor);
    require(!loaders.contains(key), Fault::format, "the key ", quote(key), " comes twice");
    try {
      loaders.emplace(key, scan_kaldi(cursor, cursor.accept(kaldi_binary_mark)).load);
    } catch (const Error& error) {
      fail(error.fault(), error.what(), " (key ", quote(key), ")");
    }
  }
  return load_all(loaders);
}

KeyedMatrices read_scp(const Path& path) {
  Loaders loaders;
  std::map<std::string_view, Index> lines;
  for (TableReader table(path, {"key file", true}); table.next();) {
    Path name = table.fields()[1];
    if (name.native().ends_with('|')) {
      table.reject("commands are not run: expected a file but got ", quote(name.native()));
    }
    // A relative name starts from the working folder, as in Kaldi, or else from the list's.
    if (!is_there(KaldiPlace(name).file) && is_there(KaldiPlace(path.parent_path() / name).file)) {
      name = path.parent_path() / name;
    }
    const auto load = [&path, name, line = table.line()] {
      try {
        return read_matrix(name, {.format = format_named_by(name).value_or(MatrixFormat::kaldi)});
      } catch (const Error& error) {
        fail(error.fault(), quote(path.native()), " line ", line, ": ", error.what());
      }
    };
    const auto [entry, is_new] = loaders.emplace(table.fields()[0], load);
    if (!is_new) {
      table.reject("duplicate key ", quote(entry->first), ", first on line ", lines[entry->first]);
    }
    lines[entry->first] = table.line();
  }
  return load_all(loaders);
}

}  // namespace

KaldiPlace::KaldiPlace(const Path& name) : file(name) {
  std::string_view rest = name.native();
  if (rest.find(':') == std::string_view::npos || is_there(name)) {
    return;
  }
  if (const std::size_t open = rest.rfind('[');
      rest.ends_with(']') && open != std::string_view::npos) {
    const std::string_view ranges = rest.substr(open + 1, rest.size() - open - 2);
    const std::size_t comma = ranges.find(',');
    part.rows = parse_kaldi_range(ranges.substr(0, comma), name);
    if (comma != std::string_view::npos) {
      part.cols = parse_kaldi_range(ranges.substr(comma + 1), name);
    }
    rest = rest.substr(0, open);
  }
  const std::size_t colon = rest.rfind(':');
  const std::optional<Index> position =
      colon == std::string_view::npos ? std::nullopt : parse_position(rest.substr(colon + 1));
  offset = position.value_or(0);
  file = position ? rest.substr(0, colon) : rest;
}

StoredMatrix scan_kaldi_place(Cursor& cursor, const KaldiPlace& place) {
  cursor.skip(static_cast<double>(place.offset));
  const bool binary = cursor.accept(kaldi_binary_mark);
  require(binary || place.offset > 0 || !skip_kaldi_space(cursor) || cursor.peek(1) == "[",
          Fault::format,
          "it is not one Kaldi matrix: for an archive, add :OFFSET or use \"mx readark\"");
  return scan_kaldi(cursor, binary, place.part);
}

KeyedMatrices read_kaldi_archive(const Path& path) {
  return extension_of(path) == ".scp" ? read_scp(path)
                                      : naming_file(path, [&] { return read_ark(path); });
}

void write_kaldi_archive(const KeyedMatrices& matrices, const Path& path,
                         const KaldiArchiveOptions& options) {
  require(extension_of(path) != ".scp" && !(options.scp && is_same_file(path, *options.scp)),
          Fault::value, quote(path.native()),
          " is to be the archive: give its list another name, with -scp");
  const std::string place = options.scp ? std::filesystem::absolute(path).native() : "";
  require(place.find_first_of("\r\n") == std::string::npos, Fault::value, "a list cannot name ",
          quote(place), ", which holds a line break");
  // The archive is gathered in pieces that can spill, as its matrices can.
  std::vector<Buffer<char>> kept;
  std::vector<std::string_view> pieces;
  std::string piece;
  std::size_t offset = 0;
  const auto keep_piece = [&] {
    char* const copy = kept.emplace_back(std::ssize(piece)).data();
    pieces.emplace_back(copy, piece.copy(copy, piece.size()));
    offset += piece.size();
    piece.clear();
  };
  std::string list;
  for (const auto& [key, x] : matrices) {
    check_cancelled();
    require(!key.empty() &&
                std::none_of(key.begin(), key.end(), [](unsigned char c) { return c <= ' '; }),
            Fault::value, "a Kaldi key must be one word, not ", quote(key));
    require_memory(static_cast<double>(x.bytes()));
    piece.append(key) += ' ';
    if (options.scp) {
      list.append(key).append(" ").append(place).append(":").append(
          std::to_string(offset + piece.size())) += '\n';
    }
    append_kaldi(piece.append(options.mark()), x, options);
    if (piece.size() >= 1 << 18) {
      keep_piece();
    }
  }
  keep_piece();
  write_file(path, pieces);
  if (options.scp) {
    write_file(*options.scp, {list});
  }
}

}  // namespace mess::io
