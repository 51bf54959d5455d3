/* Prints what the launcher says with aesmd absent, stopped and running. Its socket is beside this program. */
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <libgen.h>
#include <unistd.h>

#include "aesmd.h"
#include "descriptors.h"

#define QUOTING "[sgx]\nremote_attestation = \"dcap\"\n"

static const struct sockaddr_un ADDRESS = {AF_UNIX, "own.socket"};

static void try(const char *manifest) {
  int words[2];
  if (pipe(words)) _exit(1);
  if (fork() == 0) {
    dup2(words[1], FD_LAST_WORDS);
    require_aesmd(manifest, ADDRESS.sun_path);
    _exit(0);
  }
  close(words[1]);
  char text[LAST_WORDS_BYTES] = "starts";
  if (read(words[0], text, sizeof text) < 0) _exit(1);
  close(words[0]);
  wait(NULL);
  puts(text);
}

int main(int count, char **arguments) {
  if (count < 1 || chdir(dirname(arguments[0]))) return 1;
  try("[sgx]\nremote_attestation = \"none\"\n");
  try(QUOTING);
  int daemon = socket(AF_UNIX, SOCK_STREAM, 0);
  if (bind(daemon, (const struct sockaddr *)&ADDRESS, sizeof ADDRESS)) return 1;
  try(QUOTING);
  if (listen(daemon, 1)) return 1;
  try(QUOTING);
  return 0;
}
