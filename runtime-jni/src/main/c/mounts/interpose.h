#ifndef GENET_INTERPOSE_H
#define GENET_INTERPOSE_H

/*
 * Exports a function under one of libc's names. The executable's symbols come first, so the JDK's
 * libraries call it instead. That covers java.io, java.nio and zip files without changing a class.
 */
#define INTERPOSE(function, name)                            \
  extern __typeof__(function) exported_##name __asm__(#name) \
      __attribute__((alias(#function), visibility("default")))

#endif
