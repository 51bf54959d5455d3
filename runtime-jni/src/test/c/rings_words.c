/*
 * Sends bytes both ways between a host and an enclave under Gramine. Compile it for the thread
 * sanitizer and link it without: the hooks below then see the place and width of every access.
 */
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

static void *checked_memcpy(void *target, const void *source, size_t count);
#define memcpy checked_memcpy
#include "rings.c"
#undef memcpy

#define HOOK __attribute__((no_sanitize("thread"), used))

enum { LANES = 8198, ROUNDS = 20000, LONGEST = 3000 };

static const char *enclaves_view;
static long accesses;

HOOK static void see(const volatile void *place, size_t width) {
  uintptr_t offset = (uintptr_t)place - (uintptr_t)enclaves_view;
  if (enclaves_view == NULL || offset >= SHARED_BYTES) return;
  assert(width == 8 && offset % 8 == 0);
  accesses++;
}

#define ACCESS(name, width) \
  HOOK void __tsan_##name(void *place) { see(place, width); }
#define ACCESSES(width)                                                          \
  ACCESS(read##width, width) ACCESS(write##width, width)                         \
  ACCESS(unaligned_read##width, width) ACCESS(unaligned_write##width, width)
ACCESSES(1) ACCESSES(2) ACCESSES(4) ACCESSES(8) ACCESSES(16)

/* One thread runs both sides, so these need not be atomic. */
#define ATOMICS(bits)                                                                              \
  typedef uint##bits##_t u##bits;                                                                  \
  HOOK u##bits __tsan_atomic##bits##_load(const volatile void *place, int order) {                 \
    (void)order, see(place, bits / 8);                                                             \
    return *(const volatile u##bits *)place;                                                       \
  }                                                                                                \
  HOOK void __tsan_atomic##bits##_store(volatile void *place, u##bits value, int order) {          \
    (void)order, see(place, bits / 8);                                                             \
    *(volatile u##bits *)place = value;                                                            \
  }                                                                                                \
  HOOK u##bits __tsan_atomic##bits##_exchange(volatile void *place, u##bits value, int order) {    \
    u##bits old = __tsan_atomic##bits##_load(place, order);                                        \
    __tsan_atomic##bits##_store(place, value, order);                                              \
    return old;                                                                                    \
  }                                                                                                \
  HOOK u##bits __tsan_atomic##bits##_fetch_add(volatile void *place, u##bits value, int order) {   \
    return __tsan_atomic##bits##_exchange(place, *(volatile u##bits *)place + value, order);       \
  }
ATOMICS(8) ATOMICS(32) ATOMICS(64)

HOOK void __tsan_read_range(void *place, long width) { see(place, (size_t)width); }
HOOK void __tsan_write_range(void *place, long width) { see(place, (size_t)width); }
HOOK void __tsan_init(void) {}
HOOK void __tsan_func_entry(void *caller) { (void)caller; }
HOOK void __tsan_func_exit(void *unused) { (void)unused; }
HOOK void *__tsan_memcpy(void *target, const void *source, size_t count) { return checked_memcpy(target, source, count); }
HOOK void *__tsan_memset(void *target, int value, size_t count) { return memset(target, value, count); }

/* A library may copy at any width. */
HOOK static void *checked_memcpy(void *target, const void *source, size_t count) {
  see(target, 1);
  see(source, 1);
  return memcpy(target, source, count);
}

static void get_region(JNIEnv *env, jbyteArray array, jsize start, jsize length, jbyte *target) {
  (void)env, checked_memcpy(target, (jbyte *)array + start, (size_t)length);
}

static void set_region(JNIEnv *env, jbyteArray array, jsize start, jsize length, const jbyte *source) {
  (void)env, checked_memcpy((jbyte *)array + start, source, (size_t)length);
}

static jsize get_length(JNIEnv *env, jarray array) { return (void)env, (void)array, LONGEST; }

static void *pin(JNIEnv *env, jarray array, jboolean *is_copy) { return (void)env, (void)is_copy, array; }

static void unpin(JNIEnv *env, jarray array, void *bytes, jint mode) { (void)env, (void)array, (void)bytes, (void)mode; }

static jbyte byte_at(long position) { return (jbyte)(position % 251); }

static jint any_size(void) { return 1 + (jint)(random() % (random() % 2 ? 20 : LONGEST)); }

/* The ring is small, so it is often full or empty, with both ends in one word. */
static void stream(JNIEnv *env, jlong writer, jlong reader) {
  jbyte bytes[LONGEST];
  long written = 0, read = 0;
  for (int round = 0; round < ROUNDS; round++) {
    jint size = any_size();
    if (random() % 2) {
      for (jint i = 0; i < size; i++) bytes[i] = byte_at(written + i);
      written += RINGS(write)(env, NULL, writer, 0, (jbyteArray)bytes, 0, size, JNI_TRUE, JNI_TRUE);
    } else {
      jint count = RINGS(read)(env, NULL, reader, 0, (jbyteArray)bytes, 0, size, JNI_TRUE);
      for (jint i = 0; i < count; i++) assert(bytes[i] == byte_at(read++));
    }
  }
  assert(read > ROUNDS * 100);
}

int main(void) {
  struct JNINativeInterface_ functions = {.GetByteArrayRegion = get_region,
                                          .SetByteArrayRegion = set_region,
                                          .GetArrayLength = get_length,
                                          .GetPrimitiveArrayCritical = pin,
                                          .ReleasePrimitiveArrayCritical = unpin};
  JNIEnv env = &functions;
  int memory = memfd_create("rings", 0), bell = open("/dev/null", O_WRONLY);
  assert(ftruncate(memory, SHARED_BYTES) == 0);
  jlong host = RINGS(map)(&env, NULL, memory, bell, LANES, JNI_TRUE, JNI_TRUE);
  jlong enclave = RINGS(map)(&env, NULL, memory, bell, LANES, JNI_FALSE, JNI_TRUE);
  ((struct channel *)(intptr_t)host)->waiting.core_pairs = ((struct channel *)(intptr_t)enclave)->waiting.core_pairs = 0;
  enclaves_view = ((struct channel *)(intptr_t)enclave)->memory;
  stream(&env, host, enclave);
  stream(&env, enclave, host);
  assert(accesses > ROUNDS * 25);
  puts("aligned");
}
