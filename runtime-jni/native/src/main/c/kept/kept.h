/*
 * The enclave's own files, as they were when they were checked. Each is a copy in memory that
 * answers to the file's path, so nothing that happens to the folder reaches a running enclave.
 */
#ifndef GENET_KEPT_H
#define GENET_KEPT_H

#include <dirent.h>
#include <stdbool.h>

/* Whether the JVM may open the file of this name, which is relative to the folder. */
bool is_needed_by_jvm(const char *name);

/* Returns the descriptor of an empty copy to fill. The folder's path has no links. */
int add_kept(const char *folder, const char *name);

/* Makes the copies read-only, and from here on the only files in runtime/. */
void switch_to_kept(void);

/* If the path is a kept one or lies in runtime/, replaces it with one that the kernel can follow. */
bool find_kept(const char **path);

/* Also finds one of the application's libraries by its bare name, as its neighbours may. */
bool find_kept_library(const char **path);

/* The path in the folder, without dots, for either path of a kept file. Otherwise NULL. */
const char *name_of_kept(const char *path);

/* If the folder is a kept one, gives its next entry, or NULL after the last. */
bool read_kept_folder(DIR *folder, struct dirent **entry);

#endif
