# With CMAKE_UNITY_BUILD, compiles each module of a target, such as generic/mx, as one unit, so that
# the libraries' headers are read once for it. Kernels include themselves, and so stay apart, as does
# the one file with Tcl's private header.
function(unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    string(REGEX REPLACE "^[^/]+/([^/]+).*" "\\1" folder ${path})
    if(NOT folder STREQUAL kernels AND NOT source MATCHES "/(main|holders).cpp$")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()

# In one unit, a local name can meet a private one of another file, and no file is the main one.
if(CMAKE_UNITY_BUILD)
  add_compile_options(-Wno-shadow "$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local;-Wno-subobject-linkage>")
endif()
