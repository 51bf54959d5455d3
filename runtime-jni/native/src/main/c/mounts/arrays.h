#ifndef GENET_ARRAYS_H
#define GENET_ARRAYS_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "../refuse.h"

/* Returns the array, or a longer one that starts alike and goes on with zeros. */
static inline void *with_room(void *array, uint32_t *room, uint32_t wanted, size_t element) {
  if (wanted <= *room) return array;
  void *longer = zeroed(2 * (size_t)wanted * element);
  if (array != NULL) memcpy(longer, array, *room * element);
  free(array);
  *room = 2 * wanted;
  return longer;
}

#endif
