// A place in a file, for formats whose headers say where the rest lies. Nothing is allocated for
// bytes that the file does not have.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "data/matrix.h"
#include "io/files/file.h"
#include "memory/buffer.h"

namespace mess::io {

/// What a header tells of a matrix. `load` needs the cursor alive, and may run on any thread.
struct StoredMatrix {
  Index rows;
  Index cols;
  Type type;
  double rate;
  std::function<Matrix()> load;

  static StoredMatrix of(const Matrix& x) {
    return {x.rows(), x.cols(), x.type(), x.rate(), [x] { return x; }};
  }
};

/// Turns a value of that byte order into this machine's, or back.
template <class T>
T reordered(T value, std::endian order) {
  auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
  if (order != std::endian::native) {
    std::reverse(bytes.begin(), bytes.end());
  }
  return std::bit_cast<T>(bytes);
}

template <class T>
void append_binary(std::string& out, T value, std::endian order) {
  out.append(std::bit_cast<std::array<char, sizeof(T)>>(reordered(value, order)).data(), sizeof(T));
}

class Cursor {
 public:
  explicit Cursor(const Path& path);

  Index position() const { return position_; }
  Index left() const { return size_ - position_; }
  /// Counts the lines up to here, for a message.
  Index line() const;

  /// Moves over that many bytes, which must be there, and returns where they start.
  Index skip(double bytes);
  /// The next bytes, fewer at the end of the file; valid until the cursor is used again.
  std::string_view peek(Index count);
  std::string_view take(Index count);
  /// Moves over the text, if it comes next.
  bool accept(std::string_view expected);

  template <class T>
  T number(std::endian order) {
    std::array<char, sizeof(T)> bytes{};
    take(sizeof(T)).copy(bytes.data(), sizeof(T));
    return reordered(std::bit_cast<T>(bytes), order);
  }

  /// Reads from any place that was skipped, on any thread.
  template <class T>
  void copy(Index from, Index count, std::endian order, T* out) const {
    copy_bytes(from, count * Index{sizeof(T)}, reinterpret_cast<char*>(out));
    if (order != std::endian::native) {
      std::transform(out, out + count, out, [order](T value) { return reordered(value, order); });
    }
  }

  template <class T>
  Buffer<T> array(Index from, Index count, std::endian order) const {
    Buffer<T> values(count);
    copy(from, count, order, values.data());
    return values;
  }

  /// Floats stay floats, and all else becomes double.
  template <class Stored>
  Matrix matrix(Index from, Index rows, Index cols, std::endian order) const {
    Matrix result(rows, cols, type_of<Stored>);
    if constexpr (std::is_floating_point_v<Stored>) {
      copy(from, result.size(), order, result.writable_row<Stored>());
    } else {
      const Buffer<Stored> stored = array<Stored>(from, result.size(), order);
      std::copy_n(stored.data(), result.size(), result.writable_row<double>());
    }
    return result;
  }

 private:
  void copy_bytes(Index from, Index count, char* out) const;

  Path path_;
  File file_;
  Index size_ = 0;
  Index position_ = 0;
  std::string window_;  ///< of a pipe, all that came
  Index window_start_ = 0;
};

/// Runs the body, and puts the file's name before its complaints about the content.
template <class Body>
auto naming_file(const Path& path, const Body& body) {
  try {
    return body();
  } catch (const Error& error) {
    if (error.fault() == Fault::io) {
      throw;
    }
    fail(error.fault(), "cannot read ", quote(path.native()), ": ", error.what());
  }
}

}  // namespace mess::io
