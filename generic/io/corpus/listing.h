// Which of a folder's files are recordings.
#pragma once

#include <string>
#include <vector>

#include "io/files/file.h"

namespace mess::io {

/// In lower case with their dots, and the best to read first.
const std::vector<std::string>& audio_extensions();

/// The name without such an extension, in any letter case.
std::string_view without_audio_extension(std::string_view name);

/// Names in no order, without hidden ones.
struct FolderListing {
  std::vector<std::string> folders;     ///< but no link to a folder above
  std::vector<std::string> recordings;  ///< by their extensions, or else by their first bytes
  std::vector<std::string> copies;      ///< of those, in other formats
};

/// Fails if the folder cannot be read, or has a broken link that may have been to a folder.
FolderListing list_folder(const Path& folder);

}  // namespace mess::io
