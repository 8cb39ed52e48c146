#include "binding/reads.h"

#include "base/error.h"

namespace mess::tcl {
namespace {

/// Runs the body, and then `undo` however it ends.
template <class Undo>
void run_then(const std::function<void()>& body, const Undo& undo) {
  try {
    body();
  } catch (...) {
    undo();
    throw;
  }
  undo();
}

}  // namespace

void Reads::note(const io::Path& file) {
  if (const auto identity = outputs_.empty() ? std::nullopt : io::identity_of(file)) {
    if (const auto output = outputs_.find(*identity); output != outputs_.end()) {
      fail(Fault::args, output->second, " would replace ", quote(file.native()),
           ", which is an input of this command: choose another name");
    }
  }
  for (std::set<std::string>* record : records_) {
    const std::lock_guard lock(mutex_);
    record->insert(file.native());
  }
}

void Reads::guarding(const std::map<io::Path, std::string>& outputs,
                     const std::function<void()>& body) {
  const auto outer = outputs_;
  for (const auto& [file, words] : outputs) {
    if (const auto identity = io::identity_of(file)) {
      outputs_.emplace(*identity, words);
    }
  }
  run_then(body, [&] { outputs_ = outer; });
}

std::set<std::string> Reads::recording(const std::function<void()>& body) {
  std::set<std::string> record;
  records_.push_back(&record);
  run_then(body, [&] { records_.pop_back(); });
  return record;
}

}  // namespace mess::tcl
