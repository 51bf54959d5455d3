#include <stdio.h>

int used(int n);

int main(void) {
  for (int n = 0; n < 7; n++) printf("%x\n", used(n));
  return 0;
}
