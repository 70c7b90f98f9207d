// The entry point of the shared library.
//
// Lua unloads a C module when it finalizes the module's handle, and a finalizer may run after that: one that
// was made before `require`, or that of a World made while the state closes. So the library keeps itself
// loaded.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for dladdr
#endif

#include "lua/module/module.h"

#if defined(_WIN32)
// As in windows.h, whose many short names would clash with obb's in the amalgamation.
struct HINSTANCE__;
__declspec(dllimport) int __stdcall GetModuleHandleExA(unsigned long, const char *, struct HINSTANCE__ **);

static void pin_library(void) {
  enum { PIN = 1, FROM_ADDRESS = 4 };
  struct HINSTANCE__ *module = NULL;
  GetModuleHandleExA(PIN | FROM_ADDRESS, &obb_registry_key, &module);
}

#elif defined(__ELF__) || defined(__APPLE__)
#include <dlfcn.h>

// Weak, so that nobody need link with libdl. Wherever obb was loaded by it, it is there.
#pragma weak dladdr
#pragma weak dlopen
#pragma weak dlerror

// Takes a reference that is never given back.
static void pin_library(void) {
  Dl_info library;
  if (!dladdr || !dlopen || !dladdr(&obb_registry_key, &library) || !library.dli_fname) return;
  if (!dlopen(library.dli_fname, RTLD_NOW | RTLD_NOLOAD)) (void)dlerror();
}

#else

static void pin_library(void) {}

#endif

int luaopen_obb_core(lua_State *L) {
  pin_library();
  obb_push_module(L);
  return 1;
}
