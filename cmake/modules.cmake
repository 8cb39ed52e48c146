# A library that Tcl loads.
function(add_tcl_library name type)
  add_library(${name} ${type} ${ARGN})
  unite_by_folder(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/pkg)
  target_include_directories(${name} SYSTEM PRIVATE ${MESS_TCL_INCLUDE} ${MESS_TCL_PRIVATE}
                             ${MESS_TCL_PRIVATE}/../unix)
  target_compile_definitions(${name} PRIVATE USE_TCL_STUBS MESS_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${name} PRIVATE ${MESS_TCL_STUBS})
  # Its threads outlive any interpreter, so the library must never be unloaded.
  target_link_options(${name} PRIVATE LINKER:-z,nodelete LINKER:--as-needed LINKER:-Bsymbolic
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exported.map)
  if(MESS_SANITIZE)
    target_compile_options(${name} PRIVATE -O0)
  else()
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O2>)
    target_link_options(${name} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${staged})
endfunction()

# A package in a library of its own, which only "package require" loads. The target has its name.
function(add_mess_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module UNINSTALLED "" "")
  add_tcl_library(${name} MODULE ${module_UNPARSED_ARGUMENTS} ${PROJECT_SOURCE_DIR}/pkg/module/init.cpp)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/generic)
  target_link_libraries(${name} PRIVATE tclmess)
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${staged}/modules
                        INSTALL_RPATH "$ORIGIN/..")
  if(NOT module_UNINSTALLED)
    install(TARGETS ${name} DESTINATION ${package_dir}/modules)
  endif()
endfunction()
