/* The structures and leaves are those of Intel's manual, volume 3D. */
#include "sgx.h"

#include <stdalign.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EREPORT, EGETKEY };
enum { SEAL_KEY = 4, POLICY_MRSIGNER = 2 };
enum { INITIALIZED = 1, DEBUG = 2 };

struct keyrequest {
  alignas(512) uint16_t name;
  uint16_t policy;
  uint16_t security_version;
  uint16_t reserved;
  uint8_t cpu_version[16];
  uint64_t flags_mask;
  uint64_t features_mask;
  char id[32];
  uint8_t rest[440];
};

_Static_assert(sizeof(struct keyrequest) == 512 && offsetof(struct keyrequest, id) == 40, "layout");
_Static_assert(sizeof(struct sgx_report) == 432, "layout");

#if defined(__x86_64__)
#include <cpuid.h>

static long enclu(long leaf, const void *b, void *c, void *d) {
  __asm__ volatile(".byte 0x0f, 0x01, 0xd7" : "+a"(leaf) : "b"(b), "c"(c), "d"(d) : "memory", "cc");
  return leaf;
}

bool sgx_has_edmm(void) {
  enum { SGX_LEAF = 0x12, SGX2 = 2 };
  unsigned eax, ebx, ecx, edx;
  return __get_cpuid_count(SGX_LEAF, 0, &eax, &ebx, &ecx, &edx) && (eax & SGX2);
}
#else
static long enclu(long leaf, const void *b, void *c, void *d) {
  (void)leaf, (void)b, (void)c, (void)d;
  abort();
}

bool sgx_has_edmm(void) { return false; }
#endif

struct sgx_report sgx_own_report(void) {
  alignas(512) uint8_t target[512] = {0};
  alignas(128) uint8_t data[64] = {0};
  alignas(512) struct sgx_report report;
  enclu(EREPORT, target, data, &report);
  return report;
}

const char *sgx_mismatch(const struct sgx_report *report, const struct policy *orders) {
  char mrsigner[2 * sizeof report->mrsigner + 1];
  for (size_t i = 0; i < sizeof report->mrsigner; i++) {
    snprintf(mrsigner + 2 * i, 3, "%02x", report->mrsigner[i]);
  }
  if (report->flags & DEBUG) return "a debug enclave, whose memory the host can read";
  if (orders->mrsigner == NULL || strcmp(mrsigner, orders->mrsigner) != 0) {
    return "another MRSIGNER than the build's";
  }
  if (report->product != orders->product) return "another product than the build's";
  if (report->security_version != orders->security_version) {
    return "another security version than the build's";
  }
  return NULL;
}

void sgx_cpu_version(uint8_t version[16]) {
  struct sgx_report report = sgx_own_report();
  memcpy(version, report.cpu_version, sizeof report.cpu_version);
}

bool sgx_sealing_key(uint16_t security_version, const uint8_t cpu_version[16], uint8_t key[16]) {
  /* The key depends on no CPU feature, so that enabling one loses no data. */
  struct keyrequest request = {.name = SEAL_KEY,
                               .policy = POLICY_MRSIGNER,
                               .security_version = security_version,
                               .flags_mask = INITIALIZED | DEBUG,
                               .id = "genet sealing 1"};
  memcpy(request.cpu_version, cpu_version, sizeof request.cpu_version);
  alignas(16) uint8_t aligned[16] = {0};
  bool granted = enclu(EGETKEY, &request, aligned, NULL) == 0;
  memcpy(key, aligned, sizeof aligned);
  explicit_bzero(aligned, sizeof aligned);
  return granted;
}
