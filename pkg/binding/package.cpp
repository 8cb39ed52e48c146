#include "binding/package.h"

#include <map>

namespace mess::tcl {
namespace {

std::mutex packages_mutex;

std::map<std::string_view, const Package*>& packages_by_name() {
  static auto& packages = *new std::map<std::string_view, const Package*>;
  return packages;
}

}  // namespace

Package::Package(const char* name, const char* summary, void (*fill)(Table&), const Traits& usual)
    : name_(name), summary_(summary), fill_(fill), usual_(usual) {
  const std::lock_guard lock(packages_mutex);
  packages_by_name().emplace(name, this);
}

std::vector<const Package*> Package::all() {
  const std::lock_guard lock(packages_mutex);
  std::vector<const Package*> packages;
  for (const auto& entry : packages_by_name()) {
    packages.push_back(entry.second);
  }
  return packages;
}

const Table& Package::table() const {
  std::call_once(built_, [this] {
    table_ = new Table(lower_case(name_), usual_);
    fill_(*table_);
  });
  return *table_;
}

std::vector<const Command*> compiled_commands() {
  std::vector<const Command*> commands;
  for (const Package* package : Package::all()) {
    for (const Command& command : package->table().commands()) {
      commands.push_back(&command);
    }
  }
  return commands;
}

std::deque<Command>& scripted_commands(Tcl_Interp* interp) {
  return interp_data<std::deque<Command>>(interp, "mess commands");
}

}  // namespace mess::tcl
