#include "io/files/lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <chrono>
#include <thread>

#include "base/cancel.h"

namespace mess::io {

Lock::Lock(const Path& path) : file_(path, O_RDWR | O_CREAT) {
  if (file_.descriptor() < 0) {
    fail_on_file("write", path);
  }
  // A blocking call could not be cancelled.
  while (flock(file_.descriptor(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK && errno != EINTR) {
      fail_on_file("lock", path);
    }
    check_cancelled();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace mess::io
