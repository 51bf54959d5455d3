/*
 * What the launcher does for the channel library. The symbols are weak, since the host loads that
 * library too. OwnProcess.java and the tracker's Secrecy.java give the contracts.
 */
#ifndef GENET_SERVICES_H
#define GENET_SERVICES_H

#include "policy.h"
#include "sealing.h"

#define SERVICE __attribute__((weak, visibility("default")))

SERVICE enum backend genet_backend(void);
SERVICE const char *genet_awaited_key(void);
SERVICE void genet_unlock_mount(const uint8_t key[KEY_BYTES]);
SERVICE struct key_request genet_key_request(void);
SERVICE const char *genet_sealing_key(const struct key_request *untrusted, uint8_t key[KEY_BYTES]);
SERVICE int genet_file_label(int fd, int written);

#endif
