#ifndef GENET_TEMPORARY_H
#define GENET_TEMPORARY_H

/*
 * Makes and mounts a folder that goes with this process, however that ends. Returns NULL if the
 * enclave makes no temporary files, or the parent cannot be written.
 */
const char *make_temporary_folder(const char *parent);

/* Its key exists only in this process. */
void mount_temporary_folder(const char *path);

#endif
