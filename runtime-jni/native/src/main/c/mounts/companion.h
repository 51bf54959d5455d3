/* A process outside the jail that lives as long as the enclave. It is forked before any key is read. */
#ifndef GENET_COMPANION_H
#define GENET_COMPANION_H

enum { IN_COMPANION = -2 };

/*
 * Returns a socket that leads to the companion's standard input, or there IN_COMPANION. It has no
 * other descriptor, but for a copy of `kept` unless that is -1.
 */
int fork_companion(int kept);

void await_enclaves_end(void);

#endif
