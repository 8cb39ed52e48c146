// tclsh with the sanitizers' runtime. Reports go to files, where they are found even if the process
// was a child whose failure a test expected, or whose output nobody read.

#include <tcl.h>

// Tests run out of memory on purpose. The runtime misjudges the thread-local storage of a loaded
// library, and would crash when it looks for leaks there.
extern "C" __attribute__((visibility("default"))) const char* __asan_default_options() {
  return "log_path='" MESS_REPORTS
         "/report':allocator_may_return_null=1:handle_abort=1"
         ":intercept_tls_get_addr=0:print_suppressions=0";
}

extern "C" __attribute__((visibility("default"))) const char* __ubsan_default_options() {
  return "log_path='" MESS_REPORTS "/report':print_stacktrace=1";
}

// Tk's font library never frees its configuration, nor does a library that FFmpeg brings along.
extern "C" __attribute__((visibility("default"))) const char* __lsan_default_suppressions() {
  return "leak:libfontconfig\nleak:libsrt";
}

static int prepare(Tcl_Interp* interp) {
  Tcl_SetVar2(interp, "tcl_platform", "sanitized", "1", TCL_GLOBAL_ONLY);
  return Tcl_Init(interp);
}

int main(int argc, char** argv) { Tcl_Main(argc, argv, prepare); }
