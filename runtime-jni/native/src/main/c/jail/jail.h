#ifndef GENET_JAIL_H
#define GENET_JAIL_H

#include <stdbool.h>

/*
 * Gramine needs local sockets. Where Landlock cannot keep it from those of others, this hides them
 * as far as the system allows. It comes before enter_jail, and every folder that is open must then
 * be opened anew.
 */
void hide_other_sockets(const char *folder, const char *gramine_loader);

/* For genet doctor: whether Landlock or hide_other_sockets keeps Gramine from them here. */
bool can_shut_other_sockets(void);

/*
 * Confines this thread, and all that it starts, as the policy says. It must be the only thread.
 * `gramine_loader` is the one program that it may still become, or NULL.
 */
void enter_jail(const char *folder, const char *gramine_loader);

#endif
