/* The allow-list of system calls. */
#ifndef GENET_SECCOMP_H
#define GENET_SECCOMP_H

#include <stdbool.h>

struct seccomp_grants {
  bool gramine;
  bool sgx;
  bool file_attributes; /* modes and times, which Landlock does not confine */
};

int seccomp_enforce(struct seccomp_grants grants);

#endif
