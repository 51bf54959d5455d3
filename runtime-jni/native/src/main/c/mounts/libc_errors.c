/* The JDK puts libc's words for an error into its exceptions. These name the cause and the remedy. */
#include <stdio.h>
#include <string.h>

#include "../policy.h"
#include "host.h"
#include "interpose.h"

static const char *explanation_of(int error) {
  switch (error) {
    case EACCES:
      return policy.backend == PROCESS
                 ? "Permission denied. An enclave may use only the files of a <Mount> [GEN670]"
                 : "Permission denied. An enclave may use only the unchanged files of a <Mount>, "
                   "and no sockets [GEN670]";
    case EPERM:
      return "Operation not permitted. An enclave may use no sockets, programs or other processes [GEN671]";
    case E_DAMAGED:
      return "The file was changed, cut short, swapped or added by the host. Restore it [GEN672]";
    case E_MISSING:
      return "The build saw this file in a trusted <Mount>, and the host has none. Restore it [GEN672]";
    case E_NOT_STORED:
      return "Gramine could not store the file. Make room on its disk, and start the enclave again [GEN674]";
    case E_STILL_OPEN:
      return "On this kernel Gramine cannot move a file that is being written into another folder. "
             "Close it first, or use Linux 5.19 or later [GEN675]";
    case E_LATER_FORMAT:
      return "A later Genet wrote the file. Partition with that release [GEN673]";
    case E_IN_USE:
      return "Another enclave has the file open, and one of the two would change it. Close it there [GEN676]";
    case E_NOT_HERE:
      return "An encrypted or trusted <Mount> has no links, moved folders, C streams or names that "
             "start with .genet- [GEN677]";
    default:
      return NULL;
  }
}

const char *explained(int error) { return explanation_of(error) != NULL ? explanation_of(error) : strerror(error); }

static int on_strerror_r(int error, char *text, size_t room) {
  char usual[256];
  const char *explanation = explanation_of(error);
  snprintf(text, room, "%s", explanation != NULL ? explanation : strerror_r(error, usual, sizeof usual));
  return 0;
}
INTERPOSE(on_strerror_r, __xpg_strerror_r);
