// Libraries that load when they are first needed, so that they cost nothing at start-up.
#pragma once

#include <dlfcn.h>

/// The function of that name in a library from dlopen, looked up once.
#define LOADED_FUNCTION(library, name)                                                    \
  ([&] {                                                                                  \
    static const auto found = reinterpret_cast<decltype(&(name))>(dlsym(library, #name)); \
    return found;                                                                         \
  }())
