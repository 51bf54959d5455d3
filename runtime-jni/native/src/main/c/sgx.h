/* The CPU's own instructions. Gramine offers only the sealing key of the current versions. */
#ifndef GENET_SGX_H
#define GENET_SGX_H

#include <stdbool.h>
#include <stdint.h>

#include "policy.h"

/* What the CPU says of an enclave. */
struct sgx_report {
  uint8_t cpu_version[16];
  uint8_t before_flags[32];
  uint64_t flags;
  uint8_t before_mrsigner[72];
  uint8_t mrsigner[32];
  uint8_t before_product[96];
  uint16_t product;
  uint16_t security_version;
  uint8_t rest[172];
};

/*
 * MRENCLAVE does not cover the signer, the two numbers or debugging. A host could sign the same
 * enclave with its own, and so choose the sealing key. Returns what differs from the orders, or NULL.
 */
const char *sgx_mismatch(const struct sgx_report *report, const struct policy *orders);

/* Whether the CPU can add pages to a running enclave (EDMM). Safe on any machine. */
bool sgx_has_edmm(void);

/* These run only inside an SGX enclave. */
struct sgx_report sgx_own_report(void);
void sgx_cpu_version(uint8_t version[16]);
bool sgx_sealing_key(uint16_t security_version, const uint8_t cpu_version[16], uint8_t key[16]);

#endif
