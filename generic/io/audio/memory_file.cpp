#include "io/audio/memory_file.h"

#include <algorithm>
#include <cstdio>

namespace mess::io {
namespace {

MemoryFile& file_of(void* self) { return *static_cast<MemoryFile*>(self); }

sf_count_t length(void* self) { return std::ssize(file_of(self).bytes); }

sf_count_t tell(void* self) { return file_of(self).at; }

sf_count_t seek(sf_count_t offset, int whence, void* self) {
  const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : length(self);
  return file_of(self).at = std::max<sf_count_t>(from + offset, 0);
}

sf_count_t read_bytes(void* to, sf_count_t count, void* self) {
  MemoryFile& file = file_of(self);
  const auto got = static_cast<sf_count_t>(
      file.bytes.copy(static_cast<char*>(to), count, std::min(file.at, length(self))));
  file.at += got;
  return got;
}

sf_count_t write_bytes(const void* from, sf_count_t count, void* self) {
  MemoryFile& file = file_of(self);
  if (file.at + count > static_cast<sf_count_t>(file.bytes.capacity())) {
    return 0;  // growing could throw through C
  }
  file.bytes.resize(std::max(length(self), file.at + count));
  std::copy_n(static_cast<const char*>(from), count, &file.bytes[file.at]);
  file.at += count;
  return count;
}

}  // namespace

SNDFILE* MemoryFile::open(int mode, SF_INFO& info) {
  SF_VIRTUAL_IO access{length, seek, read_bytes, write_bytes, tell};
  return sf_open_virtual(&access, mode, &info, this);
}

}  // namespace mess::io
