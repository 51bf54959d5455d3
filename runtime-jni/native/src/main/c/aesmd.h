#ifndef GENET_AESMD_H
#define GENET_AESMD_H

#define AESMD_SOCKET "/var/run/aesmd/aesm.socket"

/* Refuses if Gramine's manifest asks for quotes and nothing listens there. Gramine would just exit. */
void require_aesmd(const char *manifest, const char *socket_path);

#endif
