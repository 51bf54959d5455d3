#include "services.h"

#include "mounts/descriptor.h"
#include "mounts/mount_key.h"

enum backend genet_backend(void) { return policy.backend; }

const char *genet_awaited_key(void) {
  struct mount *mount = first_locked_mount();
  return mount == NULL ? NULL : mount->awaits_former_key ? mount->former_key_name : mount->key_name;
}

void genet_unlock_mount(const uint8_t key[KEY_BYTES]) { offer_key(first_locked_mount(), key); }

struct key_request genet_key_request(void) { return current_key_request(); }

const char *genet_sealing_key(const struct key_request *untrusted, uint8_t key[KEY_BYTES]) {
  return derive_sealing_key(FOR_DATA, untrusted, key);
}

int genet_file_label(int fd, int written) { return label_of_descriptor(fd, written); }
