#include "io/files/shell_command.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "base/cancel.h"
#include "base/error.h"
#include "io/files/file.h"

namespace mess::io {
namespace {

/// Stays in this process's group, so that it can prompt at the terminal and Ctrl-C reaches it.
class Shell {
 public:
  Shell(const std::string& command, const File& output) : command_(command) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    // Tcl ignores SIGPIPE, which is what ends the programs of a pipeline that has lost its reader.
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_t settings;
    posix_spawnattr_init(&settings);
    posix_spawnattr_setsigdefault(&settings, &restored);
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGDEF);
    const std::array<const char*, 4> words{"sh", "-c", command.c_str(), nullptr};
    const int error =
        posix_spawn(&id_, "/bin/sh", &files, &settings, const_cast<char**>(words.data()), environ);
    posix_spawnattr_destroy(&settings);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
      errno = error;
      fail_on_file("run", command);
    }
  }
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;

  ~Shell() {
    if (!ended_) {
      kill(id_, SIGKILL);
      waitpid(id_, nullptr, 0);
    }
  }

  void require_success() {
    int status = 0;
    pid_t found = 0;
    while ((found = waitpid(id_, &status, WNOHANG)) == 0) {
      check_cancelled();
      usleep(200);
    }
    ended_ = true;
    if (found < 0) {
      fail_on_file("run", command_);
    }
    require(status == 0, Fault::io, "the command ", quote(command_), " failed with status ",
            WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
  }

 private:
  std::string command_;
  pid_t id_ = 0;
  bool ended_ = false;
};

}  // namespace

std::string output_of(const std::string& command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    fail_on_file("run", command);
  }
  const File reader(ends[0]);
  Shell shell(command, File(ends[1]));
  std::string output = reader.read_rest(command);
  shell.require_success();
  return output;
}

}  // namespace mess::io
