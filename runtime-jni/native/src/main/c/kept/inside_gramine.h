#ifndef GENET_INSIDE_GRAMINE_H
#define GENET_INSIDE_GRAMINE_H

/*
 * Gramine checks a file when it is read, and can only fail if that has gone or changed. So this
 * copies what the JVM may open to a new folder in the enclave's memory, and loads the libraries.
 */
void copy_build(const char *folder, const char *copy);

/*
 * HotSpot's library is not copied, since Gramine makes a copy when it is loaded. For its path this
 * gives the one that it would have among the copies, and for any other NULL.
 */
const char *name_among_copies(const char *path);

#endif
