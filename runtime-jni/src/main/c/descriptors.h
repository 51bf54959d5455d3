/* The file descriptors that the host hands to the enclave's process. */
#ifndef GENET_DESCRIPTORS_H
#define GENET_DESCRIPTORS_H

enum {
  FD_MEMORY = 3,     /* the shared rings */
  FD_BELL_IN = 4,    /* wake-ups from the host; hangs up when the host dies */
  FD_BELL_OUT = 5,   /* wake-ups to the host */
  FD_LAST_WORDS = 6, /* why the enclave ended, as text */
  FD_FIRST_FREE = 7
};

#endif
