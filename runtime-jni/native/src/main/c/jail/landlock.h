/* Confines paths, with as much of Landlock as the kernel has. */
#ifndef GENET_LANDLOCK_H
#define GENET_LANDLOCK_H

#include <stdbool.h>

enum { MAY_READ = 1, MAY_WRITE = 2, MAY_LINK = 4, MAY_RUN = 8, MAY_CONTROL = 16, MAY_CONNECT = 32 };

/* What this kernel's Landlock can refuse. */
struct landlock_reach {
  bool files;
  bool abstract_sockets;
  bool named_sockets;
};

struct landlock_reach landlock_reach(void);

/* Returns an empty set of rules, or -1. */
int landlock_begin(void);

/* Grants a file, or all below a folder. What does not exist is passed over. */
void landlock_allow(int rules, const char *path, unsigned may);

int landlock_enforce(int rules);

#endif
