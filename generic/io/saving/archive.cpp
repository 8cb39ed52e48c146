#include "io/saving/archive.h"

#include <libdeflate.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <deque>
#include <utility>

#include "base/cancel.h"
#include "memory/buffer.h"
#include "threads/parallel.h"

namespace mess::io {
namespace {

constexpr std::string_view magic = "\x89MESS\r\n\x1A";
constexpr std::uint32_t version = 1;
constexpr Index checksum_block = Index{1} << 19;

/// The CRC-32 of some bytes. Adding two gives that of the one after the other.
struct Checksum {
  std::uint32_t value = 0;
  Index length = 0;

  static Checksum of(const char* bytes, Index count) {
    return {libdeflate_crc32(0, bytes, count), count};
  }
  void operator+=(const Checksum& next) {
    value = static_cast<std::uint32_t>(crc32_combine(value, next.value, next.length));
    length += next.length;
  }
};

/// Turns `count` numbers of `width` bytes between this machine's order and little-endian.
void reorder_little(char* numbers, Index count, Index width) {
  if constexpr (std::endian::native == std::endian::big) {
    for (; count-- > 0; numbers += width) {
      std::reverse(numbers, numbers + width);
    }
  }
}

/// The bytes of a file, in pieces. Those of a large matrix stay where they are.
class Writer {
 public:
  /// Ends the file with its checksum.
  std::vector<std::string_view> finish() {
    end_piece();
    Checksum sum;
    for (const std::string_view piece : pieces_) {
      sum += parallel_sum(std::ssize(piece), checksum_block, [&](Index first, Index size) {
        return Checksum::of(piece.data() + first, size);
      });
    }
    number(sum.value);
    end_piece();
    return pieces_;
  }

  template <class T>
  void numbers(const T* values, Index count) {
    const std::string_view raw(reinterpret_cast<const char*>(values), count * sizeof(T));
    if (std::endian::native == std::endian::little && std::ssize(raw) >= 65536) {
      end_piece();
      pieces_.push_back(raw);
      return;
    }
    if (std::ssize(bytes_) >= checksum_block) {
      end_piece();
    }
    bytes_ += raw;
    reorder_little(&bytes_[bytes_.size() - raw.size()], count, sizeof(T));
  }
  template <class T>
  void number(T value) {
    numbers(&value, 1);
  }
  void size(std::size_t count) { number<std::uint64_t>(count); }

  void put(const std::string& word) {
    size(word.size());
    numbers(word.data(), std::ssize(word));
  }

  void put(const Matrix& x) {
    size(x.rows());
    size(x.cols());
    number(x.rate());
    with_type(x.type(), [&]<class T>() { numbers(x.row<T>(), x.size()); });
  }

  template <class T>
  void put(const std::vector<T>& items) {
    size(items.size());
    for (const T& item : items) {
      put(item);
    }
  }

  void put(const Node::Object& object) {
    put(object.tag);
    size(object.record.fields().size());
    for (const auto& [name, field] : object.record.fields()) {
      put(name);
      const Matrix* x = std::get_if<Matrix>(&field);
      bytes_ += x == nullptr ? 'w' : x->type() == Type::f32 ? 'f' : 'd';
      std::visit([this](const auto& content) { put(content); }, field);
    }
  }

  void put(const Node& node) {
    bytes_ += "TLO"[node.value.index()];
    std::visit([this](const auto& content) { put(content); }, node.value);
  }

 private:
  void end_piece() {
    check_cancelled();
    pieces_.emplace_back(copied_.emplace_back(std::exchange(bytes_, "")));
  }

  std::string bytes_{magic};
  std::deque<std::string> copied_;
  std::vector<std::string_view> pieces_;
};

/// A file's bytes in order, up to its checksum. A matrix goes from the kernel straight to its
/// place, on all cores, and is summed while it is still in the processor's cache.
class Intake {
 public:
  explicit Intake(const Path& path) : path_(path) {
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
      struct stat status {};
      fstat(file_.emplace(path).descriptor(), &status);
      end_ = status.st_size - 4;
    } else {
      piped_ = read_file(path);
      end_ = std::ssize(piped_) - 4;
    }
  }

  Index left() const { return end_ - sum_.length + std::ssize(ahead_); }

  /// At most `left()` bytes.
  void take(char* to, Index count) {
    const auto buffered = static_cast<Index>(ahead_.copy(to, count));
    ahead_.remove_prefix(buffered);
    if (count - buffered >= buffer_bytes) {
      fetch(to + buffered, count - buffered);
    } else if (count > buffered) {
      refill();
      take(to + buffered, count - buffered);
    }
  }

  /// Reads to the end, and fails unless the checksum there is right.
  void verify() {
    while (sum_.length < end_) {
      refill();
    }
    std::uint32_t stated = 0;
    read_at(end_, reinterpret_cast<char*>(&stated), 4);
    reorder_little(reinterpret_cast<char*>(&stated), 1, 4);
    require(stated == sum_.value, Fault::format, damaged);
  }

 private:
  static constexpr Index buffer_bytes = 16384;
  static constexpr const char* damaged = "it is damaged or truncated: its checksum does not match";

  void refill() {
    check_cancelled();
    buffer_.resize(std::min(buffer_bytes, end_ - sum_.length));
    fetch(buffer_.data(), std::ssize(buffer_));
    ahead_ = buffer_;
  }

  void fetch(char* to, Index count) {
    const Index start = sum_.length;
    sum_ += parallel_sum(count, checksum_block, [&](Index first, Index size) {
      read_at(start + first, to + first, size);
      return Checksum::of(to + first, size);
    });
  }

  void read_at(Index offset, char* to, Index count) const {
    if (!file_) {
      piped_.copy(to, count, offset);
      return;
    }
    for (Index done = 0; done < count;) {
      const ssize_t got = pread(file_->descriptor(), to + done, count - done, offset + done);
      if (got < 0 && errno != EINTR) {
        fail_on_file("read", path_);
      }
      require(got != 0, Fault::format, damaged);
      done += std::max<ssize_t>(got, 0);
    }
  }

  Path path_;
  std::optional<File> file_;
  std::string piped_;  ///< all of a file that cannot be read by position
  Index end_ = 0;
  Checksum sum_;  ///< of all that has been fetched
  std::string buffer_;
  std::string_view ahead_;
};

class Reader {
 public:
  explicit Reader(Intake& intake) : intake_(intake) {}

  Node root() {
    const auto found = number<std::uint32_t>();
    require(found == version, Fault::format, "it has format version ", found,
            ", and this TclMess reads version ", version);
    Node all = node(0);
    expect(intake_.left() == 0);
    return all;
  }

 private:
  template <class T>
  T number() {
    T value{};
    numbers(reinterpret_cast<char*>(&value), 1, sizeof(T));
    return value;
  }

  Node node(int depth) {
    expect(depth <= deepest_archive);
    const char code = number<char>();
    if (code == 'T') {
      return {word()};
    }
    if (code == 'L') {
      return {items([&] { return node(depth + 1); })};
    }
    expect(code == 'O');
    Node::Object object{word(), {}};
    for (auto left = number<std::uint64_t>(); left > 0; --left) {
      const std::string name = word();
      object.record.set(name, field());
    }
    return {std::move(object)};
  }

  static void expect(bool holds) { require(holds, Fault::format, "its content is malformed"); }

  void numbers(char* to, Index count, Index width) {
    expect(count * width <= intake_.left());
    intake_.take(to, count * width);
    reorder_little(to, count, width);
  }

  std::string word() {
    const auto length = number<Index>();
    expect(length >= 0 && length <= intake_.left());
    require_memory(static_cast<double>(length));
    std::string letters(length, ' ');
    numbers(letters.data(), length, 1);
    return letters;
  }

  /// Nothing is reserved, so a false count runs into the end of the file and not out of memory.
  template <class Read>
  auto items(const Read& read) -> std::vector<decltype(read())> {
    std::vector<decltype(read())> all;
    for (auto left = number<std::uint64_t>(); left > 0; --left) {
      all.push_back(read());
    }
    return all;
  }

  Record::Field field() {
    const char code = number<char>();
    if (code == 'w') {
      return items([&] { return word(); });
    }
    const auto rows = number<Index>();
    const auto cols = number<Index>();
    const auto rate = number<double>();
    const Index width = code == 'f' ? 4 : 8;
    expect((code == 'f' || code == 'd') && rows >= 0 && cols >= 0 &&
           (cols == 0 || rows <= intake_.left() / width / cols));
    Matrix x(rows, cols, code == 'f' ? Type::f32 : Type::f64, rate);
    numbers(x.writable_row<char>(), x.size(), width);
    return x;
  }

  Intake& intake_;
};

}  // namespace

void write_archive(const Node& root, const Path& path) {
  Writer writer;
  writer.number(version);
  writer.put(root);
  write_file(path, writer.finish());
}

Node read_archive(const Path& path) {
  Intake intake(path);
  std::string start(magic.size(), ' ');
  if (intake.left() >= std::ssize(magic) + 4) {
    intake.take(start.data(), std::ssize(start));
  }
  require(start == magic, Fault::format, "it was not written by \"mess save\"");
  Node root;
  try {
    root = Reader(intake).root();
  } catch (const Error&) {
    intake.verify();  // damage is the likelier cause, and the more useful message
    throw;
  }
  intake.verify();
  return root;
}

}  // namespace mess::io
