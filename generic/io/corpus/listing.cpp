#include "io/corpus/listing.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/audio/audio.h"
#include "threads/parallel.h"

namespace mess::io {
namespace {

namespace fs = std::filesystem;

/// The place of the name's extension among those of audio, or their number.
std::size_t rank_of_extension(std::string_view name) {
  const std::string extension = lower_case(name.substr(std::min(name.rfind('.'), name.size())));
  return std::ranges::find(audio_extensions(), extension) - audio_extensions().begin();
}

bool starts_as_audio(const Path& path) {
  std::string start(12, '\0');
  const File file(path, O_RDONLY | O_NONBLOCK);
  if (read(file.descriptor(), start.data(), start.size()) < std::ssize(start)) {
    return false;
  }
  const auto has_at = [&](std::size_t at, std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks,
                               [&](auto mark) { return start.substr(at).starts_with(mark); });
  };
  return has_at(0, {"fLaC", "OggS", "NIST_1A", "ID3\3", "ID3\4", "#!AMR", "\x1A\x45\xDF\xA3"}) ||
         has_at(4, {"ftypM4A", "ftypmp4", "ftypiso", "ftyp3g", "ftypqt"}) ||
         has_at(8, {"WAVE", "AIFF", "AIFC"});
}

bool leads_upwards(const Path& link) {
  std::error_code ignored;
  Path above = fs::absolute(link).lexically_normal();
  while (above.has_relative_path()) {
    above = above.parent_path();
    if (fs::equivalent(link, above, ignored)) {
      return true;
    }
  }
  return false;
}

/// Codecs add a little. A file that cannot be read is of no use beside one that can.
bool may_be_copy(const Path& best, const Path& other) {
  AudioOptions options;
  options.channel = ChannelChoice();
  const auto seconds = [&](const Path& path) {
    try {
      return audio_facts(AudioInput(path), options).seconds();
    } catch (const Error&) {
      return std::nan("");
    }
  };
  const double length = seconds(best);
  return !std::isnan(length) && !(std::abs(seconds(other) - length) > 0.25);
}

/// Converting a folder leaves a.m4a beside a.wav.
void set_copies_apart(const Path& folder, FolderListing& listing) {
  std::vector<std::string> names = std::exchange(listing.recordings, {});
  const auto order = [](const std::string& name) {
    return std::pair(rank_of_extension(name), name.size());
  };
  std::ranges::sort(names, {}, order);
  std::map<std::string, std::string> best_by_stem;
  std::vector<std::pair<std::string, std::string>> namesakes;
  for (const std::string& name : names) {
    const std::string stem = fs::path(name).stem();  // of a.wav.bak and a.sph.wav too
    const std::string& best =
        best_by_stem.emplace(without_audio_extension(stem), name).first->second;
    if (order(best) == order(name)) {
      listing.recordings.push_back(name);
    } else {
      namesakes.emplace_back(best, name);
    }
  }
  std::vector<std::optional<bool>> is_copy(namesakes.size());
  parallel_for(std::ssize(namesakes), [&](Index i) {
    is_copy[i] = may_be_copy(folder / namesakes[i].first, folder / namesakes[i].second);
  });
  for (std::size_t i = 0; i < namesakes.size(); ++i) {
    (is_copy[i] == true ? listing.copies : listing.recordings).push_back(namesakes[i].second);
  }
}

}  // namespace

const std::vector<std::string>& audio_extensions() {
  static const auto& all = *new std::vector<std::string>{
      ".wav",  ".flac", ".sph",  ".nist", ".wv1",  ".wv2",  ".wave", ".bwf", ".aif",   ".aiff",
      ".aifc", ".au",   ".snd",  ".caf",  ".w64",  ".rf64", ".voc",  ".sf",  ".ircam", ".paf",
      ".avr",  ".svx",  ".8svx", ".iff",  ".pvf",  ".sds",  ".xi",   ".wve", ".wv",    ".ape",
      ".tta",  ".shn",  ".ogg",  ".oga",  ".opus", ".spx",  ".mp3",  ".mp2", ".m4a",   ".m4b",
      ".aac",  ".amr",  ".awb",  ".3ga",  ".wma",  ".ac3",  ".eac3", ".mka", ".weba",  ".webm",
      ".mp4",  ".m4v",  ".mov",  ".3gp",  ".3gpp", ".mkv",  ".ogv",  ".avi", ".wmv",   ".asf",
      ".flv",  ".mpg",  ".mpeg", ".ts",   ".mts",  ".m2ts", ".raw",  ".pcm"};
  return all;
}

std::string_view without_audio_extension(std::string_view name) {
  return rank_of_extension(name) < audio_extensions().size() ? name.substr(0, name.rfind('.'))
                                                             : name;
}

FolderListing list_folder(const Path& folder) {
  FolderListing listing;
  std::error_code failed;
  for (fs::directory_iterator entry(folder, failed), end; !failed && entry != end;
       entry.increment(failed)) {
    const std::string name = entry->path().filename();
    std::error_code broken;
    if (name.starts_with('.')) {
      continue;
    }
    if (entry->is_directory(broken)) {
      if (!entry->is_symlink() || !leads_upwards(entry->path())) {
        listing.folders.push_back(name);
      }
    } else if (rank_of_extension(name) < audio_extensions().size() ||
               (entry->is_regular_file(broken) && starts_as_audio(entry->path()))) {
      listing.recordings.push_back(name);
    } else {
      require(!broken || entry->path().has_extension(), Fault::io, "cannot follow the link ",
              quote(entry->path().native()), ": ", lower_case(broken.message()));
    }
  }
  if (failed) {
    errno = failed.value();
    fail_on_file("read", folder);
  }
  set_copies_apart(folder, listing);
  return listing;
}

}  // namespace mess::io
