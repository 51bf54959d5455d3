/* How the host starts the enclave's process, and the file descriptors that it hands over. */
#ifndef GENET_DESCRIPTORS_H
#define GENET_DESCRIPTORS_H

/* Running the launcher through the loader means that it needs no execute permission. */
#if defined(__x86_64__)
#define ELF_LOADER "/lib64/ld-linux-x86-64.so.2"
#elif defined(__aarch64__)
#define ELF_LOADER "/lib/ld-linux-aarch64.so.1"
#else
#error "Genet runs on Linux, on x86-64 or AArch64."
#endif

/* Also the loader's search path for libraries. */
#define OWN_DESCRIPTORS "/proc/self/fd"

enum { LAST_WORDS_BYTES = 4096 };

enum {
  FD_MEMORY = 3,     /* the shared rings */
  FD_BELL_IN = 4,    /* wake-ups from the host; hangs up when the host dies */
  FD_BELL_OUT = 5,   /* wake-ups to the host */
  FD_LAST_WORDS = 6, /* why the enclave ended, as text */
  FD_FIRST_FREE = 7,
  FD_PROGRAM = FD_FIRST_FREE /* the launcher's own copy, until Gramine needs the number */
};

#endif
