#include "companion.h"

#include <sys/socket.h>

#include "../folders.h"
#include "../refuse.h"
#include "host.h"

/* Above the numbers that Gramine's manifest names. */
enum { FIRST_LINE = 64 };

int fork_companion(int kept) {
  int ends[2];
  int line = socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) ? -1 : fcntl(ends[0], F_DUPFD, FIRST_LINE);
  pid_t child = line < 0 ? -1 : fork();
  if (child < 0) refuse("It cannot start a process: %s. Raise this user's limits. [GEN514]", strerror(errno));
  if (child == 0) {
    dup2(ends[1], STDIN_FILENO);
    close_from(kept < 0 ? STDOUT_FILENO : dup2(kept, STDOUT_FILENO) + 1);
    return IN_COMPANION;
  }
  close(ends[0]);
  close(ends[1]);
  return line;
}

void await_enclaves_end(void) {
  char nothing;
  while (TEMP_FAILURE_RETRY(read(STDIN_FILENO, &nothing, 1)) > 0) {
  }
}
