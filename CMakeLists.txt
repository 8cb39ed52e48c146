cmake_minimum_required(VERSION 3.22)
project(TclMess VERSION 0.1.0 LANGUAGES C CXX)

# The packages of the main library, each with its folders in generic/ and pkg/.
set(MESS_PACKAGES Mx Form Seg Lda Gvq Gmm Det)

option(MESS_TESTS "Build the tests" ON)
option(MESS_WERROR "Treat compiler warnings as errors" OFF)
option(MESS_SANITIZE "Build with AddressSanitizer, UBSan and the fuzz targets" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy>=1.0.3 libhwy-contrib)
pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(Fftw REQUIRED IMPORTED_TARGET fftw3)
pkg_check_modules(Audio REQUIRED IMPORTED_TARGET sndfile>=1.1 soxr)
# Only the headers of these two: each is loaded when it is first needed.
pkg_check_modules(FFmpeg REQUIRED libavformat>=59.27)
pkg_check_modules(Lapacke REQUIRED lapacke)
set(MESS_SERIAL_BLAS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openblas-serial CACHE PATH
    "The folder of a libblas.so.3 and a liblapack.so.3 that are preferred to the system's")
pkg_check_modules(Unicode REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(Readline REQUIRED IMPORTED_TARGET readline>=8)
find_program(MESS_TCLSH NAMES tclsh8.6 REQUIRED)
find_path(MESS_TCL_INCLUDE tcl.h PATH_SUFFIXES tcl8.6 REQUIRED)
find_path(MESS_TCL_PRIVATE tclInt.h HINTS ${MESS_TCL_INCLUDE} PATH_SUFFIXES tcl-private/generic REQUIRED)
find_library(MESS_TCL_STUBS NAMES tclstub8.6 REQUIRED)

# Contraction is off so that a vector's body and its tail round alike; kernels fuse by name.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off -fno-math-errno
                    -fno-semantic-interposition $<$<BOOL:${MESS_WERROR}>:-Werror>)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS generic/*.cpp)
list(FILTER core_sources EXCLUDE REGEX /generic/net/)
include(cmake/unity.cmake)
if(MESS_SANITIZE)
  include(cmake/sanitize.cmake)
endif()

add_library(mess_core STATIC ${core_sources})
unite_by_folder(mess_core)
target_compile_options(mess_core PRIVATE ${coverage_options})
target_include_directories(mess_core PUBLIC generic)
target_include_directories(mess_core SYSTEM PRIVATE ${FFmpeg_INCLUDE_DIRS} ${Lapacke_INCLUDE_DIRS})
target_compile_definitions(mess_core PRIVATE MESS_SERIAL_BLAS="${MESS_SERIAL_BLAS}")
# The kernels keep vectors in arrays, which rules out the targets whose vectors have no fixed size.
target_compile_definitions(mess_core PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_link_libraries(mess_core
  PUBLIC PkgConfig::Highway
  PRIVATE Eigen3::Eigen TBB::tbb TBB::tbbmalloc ZLIB::ZLIB PkgConfig::Deflate PkgConfig::Fftw
          PkgConfig::Audio PkgConfig::Unicode ${CMAKE_DL_LIBS})

# The build tree is laid out like the installed one: bin/mess and lib/tcltk/tclmess.
set(package_dir lib/tcltk/tclmess)
set(staged ${PROJECT_BINARY_DIR}/${package_dir})

include(cmake/modules.cmake)

# Only "mess shell" loads the terminal's library, and Readline with it.
file(GLOB terminal_sources CONFIGURE_DEPENDS pkg/terminal/*.cpp)
add_tcl_library(messterminal MODULE ${terminal_sources})
target_link_libraries(messterminal PRIVATE PkgConfig::Readline)
install(TARGETS messterminal DESTINATION ${package_dir})

string(TOLOWER "binding;mess;${MESS_PACKAGES}" binding_folders)
list(TRANSFORM binding_folders REPLACE ".+" "pkg/\\0/*.cpp")
file(GLOB binding_sources CONFIGURE_DEPENDS pkg/init.cpp ${binding_folders})
add_tcl_library(tclmess SHARED ${binding_sources})
target_link_libraries(tclmess PRIVATE mess_core)
add_dependencies(tclmess messterminal)
install(TARGETS tclmess DESTINATION ${package_dir})

list(JOIN MESS_PACKAGES " " package_names)
configure_file(library/pkgIndex.tcl.in ${staged}/pkgIndex.tcl @ONLY)
configure_file(library/mess.in bin/mess @ONLY)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/library library/*.tcl)
foreach(script IN LISTS scripts)
  add_custom_command(OUTPUT ${staged}/${script} DEPENDS library/${script} VERBATIM COMMENT ""
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/library/${script} ${staged}/${script})
  list(APPEND staged_scripts ${staged}/${script})
endforeach()
add_custom_target(mess_library ALL DEPENDS ${staged_scripts})

# The man pages come from the packages themselves, which a cross build cannot run.
add_custom_target(mess ALL)
add_dependencies(mess tclmess mess_library)
if(NOT CMAKE_CROSSCOMPILING AND NOT MESS_SANITIZE)
  set(man_dir ${PROJECT_BINARY_DIR}/share/man)
  add_custom_command(OUTPUT ${man_dir}/man1/mess.1 DEPENDS cmake/man.tcl tclmess ${staged_scripts}
    COMMAND ${MESS_TCLSH} ${PROJECT_SOURCE_DIR}/cmake/man.tcl ${staged} ${man_dir} VERBATIM)
  target_sources(mess PRIVATE ${man_dir}/man1/mess.1)
  install(DIRECTORY ${man_dir} DESTINATION share)
endif()

include(cmake/net.cmake)

install(DIRECTORY library/ DESTINATION ${package_dir} FILES_MATCHING PATTERN *.tcl)
install(FILES ${staged}/pkgIndex.tcl DESTINATION ${package_dir})
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/mess DESTINATION bin)
install(DIRECTORY doc examples DESTINATION share/doc/tclmess)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/tclmess)
include(cmake/package.cmake)

if(MESS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
