# MESS_SANITIZE: a build for this machine alone, under AddressSanitizer and UBSan, whose core also
# carries the coverage counters that guide libFuzzer.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "MESS_SANITIZE needs Clang: set CXX=clang++")
endif()

set(CMAKE_CXX_FLAGS_RELEASE "")
# ASan catches what the null and object-size checks would, and they keep accessors from inlining.
add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer
                    -fsanitize=address,undefined -fno-sanitize=null,object-size -fno-sanitize-recover=all
                    -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitize-ignored.txt)
add_compile_definitions(_GLIBCXX_ASSERTIONS HWY_COMPILE_ONLY_STATIC MESS_SANITIZE)
add_link_options(-fsanitize=address,undefined)

# The kernels get one instruction set, the widest here, since that is the likeliest to overrun.
foreach(source IN LISTS core_sources)
  if(source MATCHES "/generic/kernels/")
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -march=native)
  endif()
endforeach()
set(coverage_options -fsanitize=fuzzer-no-link
                     -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_LIST_DIR}/coverage-ignored.txt)

# The sanitizers' runtime must be in the program, so this shell stands in for tclsh, also in bin/mess.
set(sanitizer_reports ${PROJECT_BINARY_DIR}/reports)
find_library(MESS_TCL_LIBRARY NAMES tcl8.6 REQUIRED)
add_executable(tclsh tests/sanitize/tclsh.cpp)
target_include_directories(tclsh SYSTEM PRIVATE ${MESS_TCL_INCLUDE})
target_compile_definitions(tclsh PRIVATE MESS_REPORTS="${sanitizer_reports}")
target_link_libraries(tclsh PRIVATE ${MESS_TCL_LIBRARY})
set_target_properties(tclsh PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY bin)
set(MESS_TCLSH ${PROJECT_BINARY_DIR}/bin/tclsh)
