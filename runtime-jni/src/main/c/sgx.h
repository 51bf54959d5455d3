/* The CPU's own instructions. Gramine offers only the sealing key of the current versions. */
#ifndef GENET_SGX_H
#define GENET_SGX_H

#include <stdbool.h>
#include <stdint.h>

/* Whether the CPU can add pages to a running enclave (EDMM). Safe on any machine. */
bool sgx_has_edmm(void);

/* These two run only inside an SGX enclave. */
void sgx_cpu_version(uint8_t version[16]);
bool sgx_sealing_key(uint16_t security_version, const uint8_t cpu_version[16], uint8_t key[16]);

#endif
