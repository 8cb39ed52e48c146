# The module Net, where ONNX Runtime is installed: by the system, or under MESS_ONNXRUNTIME.
set(MESS_ONNXRUNTIME ${PROJECT_BINARY_DIR}/onnxruntime CACHE PATH "The prefix of an ONNX Runtime, such as a conda environment")
find_path(MESS_ONNX_INCLUDE onnxruntime_cxx_api.h HINTS ${MESS_ONNXRUNTIME}/include
          PATH_SUFFIXES onnxruntime onnxruntime/core/session)
find_library(MESS_ONNX_LIBRARY onnxruntime HINTS ${MESS_ONNXRUNTIME}/lib)
if(MESS_ONNX_INCLUDE AND MESS_ONNX_LIBRARY)
  file(GLOB net_sources CONFIGURE_DEPENDS generic/net/*.cpp pkg/net/*.cpp)
  add_mess_module(Net ${net_sources})
  target_include_directories(Net SYSTEM PRIVATE ${MESS_ONNX_INCLUDE})
  target_link_libraries(Net PRIVATE ${MESS_ONNX_LIBRARY})
  # A copy that is not the system's goes with the packages, which then need no build tree.
  cmake_path(IS_PREFIX MESS_ONNXRUNTIME ${MESS_ONNX_LIBRARY} is_private)
  if(is_private)
    file(REAL_PATH ${MESS_ONNX_LIBRARY} runtime)
    install(PROGRAMS ${runtime} DESTINATION ${package_dir} RENAME libonnxruntime.so.1)
  endif()
  add_dependencies(mess Net)
endif()
