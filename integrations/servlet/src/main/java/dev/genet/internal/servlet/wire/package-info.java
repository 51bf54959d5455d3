/** The operations and values that pass between a servlet's two sides. Trusted. */
package dev.genet.internal.servlet.wire;
