// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGEN_GLOBALS_HPP
#define SHARE_GC_THREEGEN_THREEGEN_GLOBALS_HPP

// The new generation takes its size from -Xmn.
#define GC_THREEGEN_FLAGS(product, range)                                   \
                                                                            \
  product(bool, UseThreeGenGC, false,                                       \
          "Use the three-generation garbage collector")                     \
                                                                            \
  product(size_t, ThreeGenMiddleSize, 48 * M,                               \
          "Size of the middle generation in bytes, which should fit the "   \
          "enclave page cache")                                             \
          range(64 * K, max_uintx)                                          \
                                                                            \
  product(uintx, ThreeGenPromotionThreshold, 50,                            \
          "Percentage of the middle generation that may survive its "       \
          "collection. The oldest objects beyond that become old.")         \
          range(0, 100)

#endif // SHARE_GC_THREEGEN_THREEGEN_GLOBALS_HPP
