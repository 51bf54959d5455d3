#ifndef GENET_INTEGRITY_H
#define GENET_INTEGRITY_H

#include <stdbool.h>

/*
 * Refuses to go on unless digests.txt has the given digest, every file that it lists is unchanged,
 * and runtime/ holds no other. The host has checked the signature of the list with that digest.
 * With keep, the very bytes that were checked are what this process reads from then on.
 */
void check_folder(const char *folder, const char *list_digest, bool keep);

/* Returns a whole file of the folder, followed by a zero. */
char *read_text(const char *folder, const char *name);

#endif
