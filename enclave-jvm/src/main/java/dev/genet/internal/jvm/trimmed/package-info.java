/**
 * Builds the trimmed HotSpot, and trims the JDK's native libraries. Start at {@link
 * dev.genet.internal.jvm.trimmed.TrimmedJvm}.
 */
package dev.genet.internal.jvm.trimmed;
