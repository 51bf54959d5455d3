/** What a Gradle build configures: {@link dev.genet.gradle.GenetExtension}. */
package dev.genet.gradle;
