/* Uses the rings while the other side writes anything to them. Run it under the sanitizers. */
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>

#include "rings.c"

enum { LANES = 2054, ROUNDS = 300000, BUFFER = 40000 };

/* Here an array is a pointer to its bytes, so the sanitizer checks every copy. */
static void get_region(JNIEnv *env, jbyteArray array, jsize start, jsize length, jbyte *target) {
  (void)env;
  assert(length > 0);
  memcpy(target, (jbyte *)array + start, (size_t)length);
}

static void set_region(JNIEnv *env, jbyteArray array, jsize start, jsize length, const jbyte *source) {
  (void)env;
  assert(length > 0);
  memcpy((jbyte *)array + start, source, (size_t)length);
}

static jsize length_of_array;

static jsize get_length(JNIEnv *env, jarray array) {
  (void)env, (void)array;
  return length_of_array;
}

static void *pin(JNIEnv *env, jarray array, jboolean *is_copy) {
  (void)env, (void)is_copy;
  return array;
}

static void unpin(JNIEnv *env, jarray array, void *bytes, jint mode) {
  (void)env, (void)mode;
  assert(bytes == array);
}

static uint32_t near_or_wild(uint32_t honest, uint32_t capacity) {
  return random() % 4 ? honest + (uint32_t)random() % (2 * capacity + 2) : (uint32_t)mrand48();
}

int main(void) {
  struct JNINativeInterface_ functions = {.GetByteArrayRegion = get_region,
                                          .SetByteArrayRegion = set_region,
                                          .GetArrayLength = get_length,
                                          .GetPrimitiveArrayCritical = pin,
                                          .ReleasePrimitiveArrayCritical = unpin};
  JNIEnv env = &functions;
  int memory = memfd_create("rings", 0);
  assert(ftruncate(memory, SHARED_BYTES) == 0);
  jlong address = RINGS(map)(&env, NULL, memory, open("/dev/null", O_WRONLY), LANES, JNI_FALSE, JNI_FALSE);
  struct channel *channel = (struct channel *)(intptr_t)address;
  channel->waiting.core_pairs = 0;
  channel->waiting.shares_futexes = false;

  long moved = 0, refused = 0;
  for (int round = 0; round < ROUNDS; round++) {
    int number = (int)(random() % LANES);
    struct lane *lane = &channel->lanes[number];
    lane->in->untrusted_written = near_or_wild(lane->read, lane->capacity);
    lane->out->untrusted_read = near_or_wild(lane->written - lane->capacity, lane->capacity);
    lane->in->writer_asleep = lane->out->reader_asleep = (uint32_t)random() % 4;
    /* The bytes after a ring are its neighbour's header, which no sanitizer guards. */
    struct ring *neighbour = (struct ring *)(lane->out->bytes + lane->capacity);
    uint64_t neighbours = neighbour->untrusted_written;

    channel->in_whole_words = random() % 2;
    jint size = 1 + (jint)(random() % BUFFER);
    length_of_array = size;
    jbyte *buffer = malloc((size_t)size);
    memset(buffer, 0x5a, (size_t)size);
    jint count = round % 2 ? RINGS(read)(&env, NULL, address, number, (jbyteArray)buffer, 0, size, JNI_TRUE)
                           : RINGS(write)(&env, NULL, address, number, (jbyteArray)buffer, 0, size, JNI_TRUE, JNI_TRUE);
    assert(count >= BROKEN && count <= size && count <= (jint)lane->capacity);
    assert(neighbour->untrusted_written == neighbours);
    moved += count > 0;
    refused += count == BROKEN;
    free(buffer);
  }
  RINGS(unmap)(&env, NULL, address);
  assert(moved > ROUNDS / 10 && refused > ROUNDS / 10);
  puts("survived");
}
