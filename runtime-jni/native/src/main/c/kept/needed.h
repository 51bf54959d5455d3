#ifndef GENET_NEEDED_H
#define GENET_NEEDED_H

/* Returns the descriptor of the library that has this name, or -1 if it is the system's. */
typedef int library_finder(const void *context, const char *name);

/*
 * The loader opens the libraries that a library needs by itself, past any function of libc's. So
 * this replaces their names in a copy with their descriptors' numbers, which the loader finds
 * since its search path is OWN_DESCRIPTORS. Any other file stays as it is. Returns -1 on failure.
 */
int renumber_needed(int copy, library_finder *find, const void *context);

#endif
