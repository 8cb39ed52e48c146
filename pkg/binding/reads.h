// The files that an interpreter's commands read: so that none of them is also an output, and so
// that an interrupted search knows what its results rest on.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "binding/tcl.h"
#include "io/files/file.h"

namespace mess::tcl {

class Reads {
 public:
  static Reads& of(Tcl_Interp* interp) { return interp_data<Reads>(interp, "mess reads"); }

  /// Called on any thread before a file is read. Fails if it is guarded.
  void note(const io::Path& file);

  /// Runs the body, in which these files may not be read. Each has the words that name it as an
  /// output.
  void guarding(const std::map<io::Path, std::string>& outputs, const std::function<void()>& body);
  /// Runs the body, and returns the files that it read.
  std::set<std::string> recording(const std::function<void()>& body);

 private:
  std::mutex mutex_;
  std::map<io::FileIdentity, std::string> outputs_;
  std::vector<std::set<std::string>*> records_;
};

}  // namespace mess::tcl
