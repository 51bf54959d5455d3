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
                 ? "Permission denied. An enclave may use only the files of a <Mount>"
                 : "Permission denied. An enclave may use only the unchanged files of a <Mount>";
    case EPERM:
      return "Operation not permitted. An enclave may use no sockets, programs or other processes";
    case E_DAMAGED:
      return "The file was changed, cut short, swapped or added by the host. Restore it";
    case E_MISSING:
      return "The build saw this file in a trusted <Mount>, and the host has none. Restore it";
    case E_NOT_STORED:
      return "Gramine could not store the file. Make room on its disk, and start the enclave again";
    case E_STILL_OPEN:
      return "On this kernel Gramine cannot move a file that is being written into another folder. "
             "Close it first, or use Linux 5.19 or later";
    case E_LATER_FORMAT:
      return "A later Genet wrote the file. Partition with that release";
    case E_IN_USE:
      return "Another enclave has the file open, and one of the two would change it. Close it there";
    case E_NOT_HERE:
      return "An encrypted or trusted <Mount> has no links, moved folders, C streams or names that "
             "start with .genet-";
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
