#ifndef GENET_GRAMINE_MOVE_H
#define GENET_GRAMINE_MOVE_H

/*
 * For a move into another folder that Gramine was denied, as under Landlock's first version. Gramine
 * cannot reach the mover, so a copy replaces the target in one step, and then the source is deleted.
 */
int gramine_move_by_copy(int from_folder, const char *from, int to_folder, const char *to);

#endif
