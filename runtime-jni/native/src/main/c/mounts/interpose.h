#ifndef GENET_INTERPOSE_H
#define GENET_INTERPOSE_H

#include <dlfcn.h>

/*
 * Exports a function under one of libc's names. The executable's symbols come first, so the JDK's
 * libraries call it instead. That covers java.io, java.nio and zip files without changing a class.
 */
#define INTERPOSE(function, name)                            \
  extern __typeof__(function) exported_##name __asm__(#name) \
      __attribute__((alias(#function), visibility("default")))

/* Declares `original`, libc's own function of that name. */
#define ORIGINAL(name)                       \
  static __typeof__(name) *_Atomic original; \
  if (original == NULL) original = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)

#endif
