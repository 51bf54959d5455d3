/* libc's functions of these names, as the mounts need them. kept/libc_names.c exports them. */
#ifndef GENET_LIBC_LISTINGS_H
#define GENET_LIBC_LISTINGS_H

#include <dirent.h>

DIR *mounted_opendir(const char *path);

int mounted_access(const char *path, int mode);

char *mounted_realpath(const char *path, char *real);

#endif
