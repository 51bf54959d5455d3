/**
 * What the Gradle plugin's tasks run in a worker process. Gradle's own JVM loads these classes too,
 * and lacks the rest of Genet, so only {@link dev.genet.internal.gradle.worker.Jobs} may refer to
 * that.
 */
package dev.genet.internal.gradle.worker;
