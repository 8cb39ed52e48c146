find_package(Catch2 REQUIRED)

file(GLOB core_tests CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${core_tests})
unite_by_folder(core_tests)
target_link_libraries(core_tests PRIVATE mess_core Catch2::Catch2)
target_compile_options(core_tests PRIVATE -O0)
set_source_files_properties(core/main.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
add_test(NAME core COMMAND core_tests)

add_executable(peak EXCLUDE_FROM_ALL bench/peak.cpp)
target_link_libraries(peak PRIVATE mess_core)

# Adds a test that finds the packages of this build.
function(add_package_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED reports
                       ENVIRONMENT "TCLLIBPATH={${PROJECT_BINARY_DIR}/lib/tcltk}")
endfunction()

file(GLOB tcl_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/tcl tcl/*.test)
foreach(file IN LISTS tcl_tests)
  add_package_test(${file} ${MESS_TCLSH} ${CMAKE_CURRENT_SOURCE_DIR}/tcl/all.tcl -file ${file})
endforeach()

add_mess_module(Range UNINSTALLED ${PROJECT_SOURCE_DIR}/examples/package/range.cpp)

# Of the centres at k mel(4000) / 24, the eleventh is the nearest to the example's tone.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/embed embed)
add_package_test(embed embed)
set_tests_properties(embed PROPERTIES PASS_REGULAR_EXPRESSION "band at 975 Hz"
                     FAIL_REGULAR_EXPRESSION Sanitizer)

if(MESS_SANITIZE)
  set_target_properties(embed PROPERTIES ENABLE_EXPORTS ON)

  add_test(NAME clear-reports COMMAND sh -c [[rm -rf "$0" && mkdir "$0"]] ${sanitizer_reports})
  add_test(NAME no-reports COMMAND sh -c [[! grep -r "" "$0"]] ${sanitizer_reports})
  set_tests_properties(clear-reports PROPERTIES FIXTURES_SETUP reports)
  set_tests_properties(no-reports PROPERTIES FIXTURES_CLEANUP reports)

  file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
  add_executable(fuzz-targets ${fuzz_sources})
  unite_by_folder(fuzz-targets)
  target_compile_options(fuzz-targets PRIVATE ${coverage_options})
  target_link_options(fuzz-targets PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz-targets PRIVATE mess_core)
  list(FILTER fuzz_sources EXCLUDE REGEX "/fuzz.cpp$")
  foreach(source IN LISTS fuzz_sources)
    cmake_path(GET source STEM name)
    add_package_test(fuzz-${name} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/run ${PROJECT_BINARY_DIR} ${name} 0)
  endforeach()
endif()
