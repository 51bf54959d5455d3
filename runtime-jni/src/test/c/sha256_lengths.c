/* Prints the digest of each prefix of 0, 7, 14, ... */
#include <stdio.h>

#include "sha256.h"

int main(void) {
  unsigned char data[300] = {0};
  char hex[SHA256_HEX + 1];
  for (size_t length = 0; length < sizeof data; length++) {
    sha256_hex(data, length, hex);
    puts(hex);
    data[length] = (unsigned char)(length * 7);
  }
}
