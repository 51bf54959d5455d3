/* Takes the machine's local sockets out of reach, where Landlock is too old to refuse them. */
#ifndef GENET_NAMESPACES_H
#define GENET_NAMESPACES_H

#include <stdbool.h>

struct view {
  const char *const *paths; /* ends with NULL */
  bool own_network;         /* abstract sockets belong to a network */
};

/* Whether the system lets this user enter that view. A child tries, so nothing changes here. */
bool can_enter_view(struct view view);

/*
 * Gives this process a root that holds only /proc and those paths, under the names and links that
 * they had. A descriptor of a folder that was opened earlier still leads to the old root.
 */
int enter_view(struct view view);

#endif
