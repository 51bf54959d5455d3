/* Checks made-up reports against orders. The offsets are those of REPORT in Intel's manual. */
#include <stdio.h>
#include <string.h>

#include "sgx.h"

enum { FLAGS = 48, MRENCLAVE = 64, MRSIGNER = 128, PRODUCT = 256, SECURITY_VERSION = 258 };

static struct policy orders = {
    .mrsigner = "00070e151c232a31383f464d545b626970777e858c939aa1a8afb6bdc4cbd2d9",
    .product = 0x0102,
    .security_version = 0x0304};

static void check(const char *name, size_t changed_byte, uint8_t changed_bits) {
  uint8_t bytes[sizeof(struct sgx_report)] = {
      [FLAGS] = 5, [PRODUCT] = 2, 1, [SECURITY_VERSION] = 4, 3};
  for (int i = 0; i < 32; i++) bytes[MRSIGNER + i] = (uint8_t)(7 * i);
  bytes[changed_byte] ^= changed_bits;
  struct sgx_report report;
  memcpy(&report, bytes, sizeof report);
  const char *mismatch = sgx_mismatch(&report, &orders);
  printf("%s: %s\n", name, mismatch == NULL ? "accepted" : mismatch);
}

int main(void) {
  check("honest", 0, 0);
  check("other microcode", 0, 1);
  check("other build", MRENCLAVE, 1);
  check("debug", FLAGS, 2);
  check("signer's start", MRSIGNER, 1);
  check("signer's end", MRSIGNER + 31, 0x80);
  check("product", PRODUCT + 1, 1);
  check("older", SECURITY_VERSION, 4);
  check("newer", SECURITY_VERSION, 1);
  orders.mrsigner = NULL;
  check("unnamed signer", 0, 0);
}
