/*
 * Landlock's first version forbids every move or link into another folder. There a process outside
 * the jail makes them, within the writable mounts.
 */
#ifndef GENET_MOVER_H
#define GENET_MOVER_H

#include <stdbool.h>

/* Does nothing on other kernels. It forks, so it comes after the mounts and before any key. */
void start_mover(void);

/* As renameat and linkat, from the jail. */
int host_rename(int from_folder, const char *from, int to_folder, const char *to);
int host_link(const char *existing, const char *path);

#endif
