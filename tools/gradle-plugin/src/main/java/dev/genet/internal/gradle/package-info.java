/**
 * The Gradle plugin and its tasks, which run in Gradle's own JVM. Start at {@link
 * dev.genet.internal.gradle.GenetPlugin}.
 */
package dev.genet.internal.gradle;
