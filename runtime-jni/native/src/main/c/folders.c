#include "folders.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "refuse.h"

int make_folders(const char *path, mode_t mode) {
  if (access(path, F_OK) == 0) return 0;
  const char *parent = dirname(formatted("%s", path));
  if (strcmp(parent, path) != 0 && make_folders(parent, mode)) return -1;
  return mkdir(path, mode) && errno != EEXIST ? -1 : 0;
}

void sync_folder(const char *path) {
  int fd = open(path, O_RDONLY | O_DIRECTORY);
  if (fd < 0) return;
  fsync(fd);
  close(fd);
}

void close_from(int first) {
  DIR *open_files = opendir("/proc/self/fd");
  if (open_files == NULL) refuse("Genet needs /proc, which is not mounted. [GEN510]");
  for (struct dirent *entry; (entry = readdir(open_files)) != NULL;) {
    int fd = atoi(entry->d_name);
    if (fd >= first && fd != dirfd(open_files)) close(fd);
  }
  closedir(open_files);
}
