/** The runtime's {@code Secrecy} as it is with tracking on. It takes the place of the empty one. */
package dev.genet.internal.tracker.seam;
