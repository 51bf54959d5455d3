#ifndef GENET_JAIL_H
#define GENET_JAIL_H

/*
 * Confines this thread, and all that it starts, as the policy says. It must be the only thread.
 * `gramine_loader` is the one program that it may still become, or NULL.
 */
void enter_jail(const char *folder, const char *gramine_loader);

#endif
