#include "mess/signals.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace mess::tcl {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};

std::atomic<int> deferred_signal{0};

/// While any thread has one, the signals are only noted. The last to go sends the signal again, to
/// whatever would have had it. One that is ignored, as under nohup, stays ignored.
class Deferral {
 public:
  Deferral() {
    const std::lock_guard lock(shared().mutex);
    if (shared().holders++ > 0) {
      return;
    }
    struct sigaction note {};
    note.sa_handler = [](int number) { deferred_signal = number; };
    note.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < ending_signals.size(); ++i) {
      sigaction(ending_signals[i], nullptr, &shared().outer[i]);
      if (shared().outer[i].sa_handler != SIG_IGN) {
        sigaction(ending_signals[i], &note, nullptr);
      }
    }
  }
  Deferral(const Deferral&) = delete;
  Deferral& operator=(const Deferral&) = delete;

  ~Deferral() {
    const std::lock_guard lock(shared().mutex);
    if (--shared().holders > 0) {
      return;
    }
    for (std::size_t i = 0; i < ending_signals.size(); ++i) {
      sigaction(ending_signals[i], &shared().outer[i], nullptr);
    }
    if (const int number = deferred_signal.exchange(0)) {
      kill(getpid(), number);
    }
  }

 private:
  struct Shared {
    std::mutex mutex;
    int holders = 0;
    std::array<struct sigaction, ending_signals.size()> outer{};
  };

  static Shared& shared() {
    static Shared state;
    return state;
  }
};

Tcl_Obj* run_deferring(Call& call, Tcl_Obj* body) {
  const Deferral deferral;
  check(Tcl_EvalObjEx(call.interp(), body, 0));
  return Tcl_GetObjResult(call.interp());
}

}  // namespace

void add_signal_commands(Table& table) {
  table.add("deferring body", "Runs a script, with signals to end held back.", run_deferring);
  table.add("signalled", "Whether a signal is being held back.",
            [](Call& /*call*/) { return deferred_signal != 0; });
}

}  // namespace mess::tcl
