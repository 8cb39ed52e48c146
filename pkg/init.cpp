// The library's one entry point. Tcl will not load a file under several names, so each package
// requires this core and then installs its own table.
#include "mess/sharing.h"
#include "mess/signals.h"
#include "packages.h"

namespace mess::tcl {
namespace {

Table table_of(const char* module, void (*add_commands)(Table&)) {
  Table table(module);
  add_commands(table);
  return table;
}

void install_all(Tcl_Interp* interp, const Table& table) {
  for (const Command& command : table.commands()) {
    install(interp, command);
  }
}

void install_module(Call& call, const std::string& module) {
  for (const Table& table : tables()) {
    if (table.module() == module) {
      install_all(call.interp(), table);
    }
  }
}

const Table& library_table() {
  static const Table& table = *new Table(table_of("mess::library", [](Table& t) {
    t.add("install module", "Creates a package's commands.", install_module);
    add_library_commands(t);
    add_sharing_commands(t);
    add_signal_commands(t);
  }));
  return table;
}

}  // namespace

// Never destroyed, as another thread's interpreter may still be running at exit.
const std::vector<Table>& tables() {
  static const auto& all = *new std::vector<Table>{
      table_of("mess", add_mess_commands), table_of("mx", add_mx_commands),
      table_of("form", add_form_commands), table_of("seg", add_seg_commands),
      table_of("lda", add_lda_commands),   table_of("gvq", add_gvq_commands),
      table_of("gmm", add_gmm_commands),   table_of("det", add_det_commands)};
  return all;
}

}  // namespace mess::tcl

// Tcl derives this name from that of the file.
extern "C" __attribute__((visibility("default"))) int Tclmess_Init(Tcl_Interp* interp) {
  if (Tcl_InitStubs(interp, "8.6", 0) == nullptr) {
    return TCL_ERROR;
  }
  return mess::tcl::guarded(interp, nullptr, [&] {
    mess::tcl::install_all(interp, mess::tcl::tables().front());
    mess::tcl::install_all(interp, mess::tcl::library_table());
  });
}
