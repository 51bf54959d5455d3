/* Each way in which one function can lead to another. A function's number stands only in its own code. */
#define FUNCTION __attribute__((noinline, noipa))

static FUNCTION int by_call(int n) { return n ^ 0x5eed0001; }
static FUNCTION int by_tail_call(int n) { return n ^ 0x5eed0002; }
static FUNCTION int by_data(int n) { return n ^ 0x5eed0003; }
static FUNCTION int by_address(int n) { return n ^ 0x5eed0004; }
FUNCTION int by_linkage_table(int n) { return n ^ 0x5eed0005; }
static FUNCTION __attribute__((cold)) int by_cold_case(int n) { return n ^ 0x5eed0006; }
static FUNCTION int only_by_unused(int n) { return n ^ 0x5eed0007; }

int (*volatile pointer)(int) = by_data;
static volatile int started;

__attribute__((constructor)) static void start(void) { started = 0x5eed0008; }

static FUNCTION int forward(int n) { return by_tail_call(n); }

int unused(int n) { return only_by_unused(n) ^ 0x5eed0009; }

int used(int n) {
  switch (n) {
    case 0: return by_call(n) + 1;
    case 1: return forward(n) + 2;
    case 2: return pointer(n) + 3;
    case 3: pointer = by_address; return pointer(n) + 4;
    case 4: return by_linkage_table(n) + 5;
    case 5: return by_cold_case(n) + 6;
    default: return started;
  }
}
