#include "aesmd.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "refuse.h"

void require_aesmd(const char *manifest, const char *socket_path) {
  if (strstr(manifest, "remote_attestation = \"dcap\"") == NULL) return;
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", socket_path);
  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address)) {
    refuse("Its <Owner> wants a quote, and aesmd does not answer at %s: %s. Install sgx-aesm-service and "
           "libsgx-aesm-quote-ex-plugin, and start aesmd. In a container, mount that socket. [GEN533]",
           socket_path, strerror(errno));
  }
  close(fd);
}
