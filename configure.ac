dnl A front end to CMake: ./configure && make && make test && make install
AC_INIT
AC_CONFIG_SRCDIR([CMakeLists.txt])

AC_ARG_VAR([CXX], [C++ compiler])
AC_ARG_VAR([CXXFLAGS], [C++ compiler flags])
AC_ARG_VAR([CMAKE_ARGS], [more arguments for CMake])
AC_ARG_ENABLE([tests], [AS_HELP_STRING([--disable-tests], [do not build the tests])],
              [], [enable_tests=yes])

AC_PATH_PROG([CMAKE], [cmake])
AS_IF([test -z "$CMAKE"], [AC_MSG_ERROR([cmake was not found; "./run packages" installs what is missing])])
AC_PATH_PROG([CTEST], [ctest])

AS_IF([test -f build/CMakeCache.txt], [], [unity=-DCMAKE_UNITY_BUILD=ON])
"$CMAKE" -S "$srcdir" -B build -DMESS_TESTS="$enable_tests" $unity $CMAKE_ARGS ||
  AC_MSG_ERROR([CMake failed; "./run packages" installs what is missing])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
