#include "io/files/draft.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <ctime>
#include <mutex>
#include <random>
#include <set>

#include "base/text.h"

namespace mess::io {
namespace {

/// What a signal handler can read. A draft that finds no place here is left to the next save.
std::array<std::atomic<const char*>, 64> open_drafts{};

void swap_open_draft(const char* from, const char* to) {
  for (std::atomic<const char*>& place : open_drafts) {
    if (const char* expected = from; place.compare_exchange_strong(expected, to)) {
      return;
    }
  }
}

void remove_drafts_and_end(int number) {
  for (const std::atomic<const char*>& place : open_drafts) {
    if (const char* path = place) {
      unlink(path);
    }
  }
  (void)std::signal(number, SIG_DFL);
  (void)std::raise(number);
}

/// A program that handles or ignores a signal keeps its own way.
void catch_ending_signals() {
  for (const int number : {SIGTERM, SIGHUP, SIGINT}) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
      action.sa_handler = remove_drafts_and_end;
      sigaction(number, &action, nullptr);
    }
  }
}

std::string host_suffix() {
  std::array<char, 65> name{};
  gethostname(name.data(), name.size() - 1);
  return text('@', name.data(), ".part");
}

/// Listing a large folder before each of many saves would take quadratic time.
bool is_time_to_list(const Path& folder) {
  static std::mutex mutex;
  static auto& listed = *new std::set<std::pair<dev_t, ino_t>>;
  struct stat status {};
  const std::lock_guard lock(mutex);
  return stat(folder.c_str(), &status) == 0 &&
         (status.st_size <= 4096 || listed.emplace(status.st_dev, status.st_ino).second);
}

/// A living process holds a lock on its draft. Locks may not reach across machines, so another
/// machine's draft must also have lain for a day.
void remove_abandoned_drafts(const Path& folder) {
  constexpr std::time_t day = 86400;
  std::error_code failed;
  for (std::filesystem::directory_iterator entry(folder, failed), end; !failed && entry != end;
       entry.increment(failed)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(".mess-") || !name.ends_with(".part")) {
      continue;
    }
    const File file(entry->path(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
    const bool is_local = name.find('@') == std::string::npos || name.ends_with(host_suffix());
    struct stat status {};
    if (fstat(file.descriptor(), &status) == 0 &&
        (is_local || std::time(nullptr) - status.st_mtime > day) &&
        flock(file.descriptor(), LOCK_SH | LOCK_NB) == 0) {
      unlink(entry->path().c_str());
    }
  }
}

}  // namespace

Draft::Draft(const Path& folder) {
  if (is_time_to_list(folder / ".")) {
    remove_abandoned_drafts(folder / ".");
  }
  catch_ending_signals();
  // Before it is locked, another process may take it for abandoned.
  for (struct stat status{}; status.st_nlink == 0;) {
    swap_open_draft(path_.c_str(), nullptr);
    path_ = folder / text(".mess-", getpid(), "-", std::random_device()(), host_suffix());
    swap_open_draft(nullptr, path_.c_str());
    file_ = std::make_shared<const File>(path_, O_WRONLY | O_CREAT | O_EXCL);
    if (file_->descriptor() < 0) {
      return;
    }
    flock(file_->descriptor(), LOCK_EX);
    if (fstat(file_->descriptor(), &status) != 0) {
      return;
    }
  }
}

Draft::~Draft() {
  unlink(path_.c_str());
  swap_open_draft(path_.c_str(), nullptr);
}

}  // namespace mess::io
