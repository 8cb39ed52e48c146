// A package registers itself by defining one Package, in the main library or in a module.
#pragma once

#include <mutex>

#include "binding/table.h"

namespace mess::tcl {

class Package {
 public:
  /// Its commands are `name` in lower case, and start from the `usual` traits.
  Package(const char* name, const char* summary, void (*fill)(Table&), const Traits& usual = {});

  /// Those that the process has loaded, by name.
  static std::vector<const Package*> all();

  const char* name() const { return name_; }
  const char* summary() const { return summary_; }
  /// Built when it is first needed.
  const Table& table() const;

 private:
  const char* name_;
  const char* summary_;
  void (*fill_)(Table&);
  Traits usual_;
  mutable std::once_flag built_;
  mutable Table* table_ = nullptr;  ///< never freed, as another thread may still run at exit
};

/// The commands of all packages.
std::vector<const Command*> compiled_commands();

/// The commands that Tcl procs implement in this interpreter.
std::deque<Command>& scripted_commands(Tcl_Interp* interp);

}  // namespace mess::tcl
