#include "kept.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "../descriptors.h"
#include "../refuse.h"
#include "needed.h"

/* A folder's descriptor is that of the real one, which only tells a listing which folder it is of. */
struct node {
  struct node *parent, *children, *sibling;
  struct node *next; /* of all nodes */
  const char *path;
  const char *copy; /* the path that leads to the descriptor */
  int fd;
  dev_t device;
  struct dirent entry;
};

static struct node root, absent = {.copy = OWN_DESCRIPTORS "/absent"};
static bool switched;

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

bool is_needed_by_jvm(const char *name) {
  return strcmp(name, "enclave.jar") == 0 ||
         (starts_with(name, "runtime/") && !starts_with(name, "runtime/legal/") &&
          !starts_with(name, "runtime/gramine/"));
}

static struct node *child_of(const struct node *parent, const char *name, size_t length) {
  struct node *child = parent->children;
  while (child != NULL && (strncmp(child->entry.d_name, name, length) || child->entry.d_name[length])) {
    child = child->sibling;
  }
  return child;
}

static struct node *add_child(struct node *parent, const char *name, size_t length) {
  bool is_folder = name[length] == '/';
  struct node *child = zeroed(sizeof *child);
  *child = (struct node){.parent = parent, .sibling = parent->children, .next = root.next};
  snprintf(child->entry.d_name, sizeof child->entry.d_name, "%.*s", (int)length, name);
  child->path = formatted("%s/%s", parent->path, child->entry.d_name);
  child->fd = is_folder ? open(child->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                        : memfd_create("genet-build", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  struct stat status;
  if (child->fd < 0 || fstat(child->fd, &status)) refuse_copy(child->path);
  child->copy = formatted(OWN_DESCRIPTORS "/%d", child->fd);
  child->device = status.st_dev;
  child->entry.d_ino = status.st_ino;
  child->entry.d_type = is_folder ? DT_DIR : DT_REG;
  child->entry.d_reclen = sizeof child->entry;
  return parent->children = root.next = child;
}

int add_kept(const char *folder, const char *name) {
  root.path = strcmp(folder, "/") == 0 ? "" : folder;
  for (struct node *node = &root;; name++) {
    size_t length = strcspn(name, "/");
    struct node *known = child_of(node, name, length);
    node = known != NULL ? known : add_child(node, name, length);
    name += length;
    if (*name == '\0') return node->fd;
  }
}

static int neighbour_of(const void *library, const char *name) {
  const struct node *found = child_of(((const struct node *)library)->parent, name, strlen(name));
  return found == NULL ? -1 : found->fd;
}

void switch_to_kept(void) {
  for (struct node *node = root.next; node != NULL; node = node->next) {
    if (node->entry.d_type == DT_DIR) continue;
    if (renumber_needed(node->fd, neighbour_of, node) || fchmod(node->fd, 0444) ||
        fcntl(node->fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL)) {
      refuse_copy(node->path);
    }
  }
  switched = true;
}

/* NULL for what is not the enclave's own, such as a mount beside runtime/. */
static const struct node *walk(const struct node *node, const char *rest) {
  for (size_t length; node != NULL && *(rest += strspn(rest, "/")) != '\0'; rest += length) {
    length = strcspn(rest, "/");
    if (length == 2 && starts_with(rest, "..")) {
      node = node->parent;
    } else if (length > 1 || *rest != '.') {
      const struct node *child = child_of(node, rest, length);
      if (child == NULL && node != &root) return &absent;
      node = child;
    }
  }
  return node == &root ? NULL : node;
}

static const struct node *node_at(const char *path) {
  if (!switched || path == NULL || !starts_with(path, root.path)) return NULL;
  const char *rest = path + strlen(root.path);
  return *rest == '/' ? walk(&root, rest) : NULL;
}

bool find_kept(const char **path) {
  const struct node *node = node_at(*path);
  if (node != NULL) *path = node->copy;
  return node != NULL;
}

bool find_kept_library(const char **path) {
  if (!switched || *path == NULL || strchr(*path, '/') != NULL) return find_kept(path);
  const struct node *library = child_of(walk(&root, "runtime/native"), *path, strlen(*path));
  if (library != NULL) *path = library->copy;
  return library != NULL;
}

const char *name_of_kept(const char *path) {
  const struct node *node = node_at(path);
  if (switched && path != NULL && starts_with(path, OWN_DESCRIPTORS)) {
    for (node = root.next; node != NULL && strcmp(node->copy, path) != 0;) node = node->next;
  }
  return node == NULL ? NULL : node->path;
}

bool read_kept_folder(DIR *folder, struct dirent **entry) {
  struct stat status;
  if (!switched || fstat(dirfd(folder), &status)) return false;
  const struct node *node = root.next;
  while (node != NULL && (node->entry.d_ino != status.st_ino || node->device != status.st_dev)) {
    node = node->next;
  }
  if (node == NULL) return false;
  /* The stream's position, which the kernel never gets to use, counts the entries given. */
  long given = telldir(folder);
  struct node *child = node->children;
  for (long i = 0; child != NULL && i < given; i++) child = child->sibling;
  int before = errno;
  seekdir(folder, given + 1);
  errno = before;
  *entry = child == NULL ? NULL : &child->entry;
  return true;
}
