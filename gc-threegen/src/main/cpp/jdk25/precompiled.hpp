// SPDX-License-Identifier: GPL-2.0-only

// HotSpot 17 has each source name the precompiled header. The build of 25 adds it by itself.
