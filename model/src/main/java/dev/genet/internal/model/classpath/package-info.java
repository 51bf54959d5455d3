/**
 * Where class files and resources come from: the application's JARs and folders, and the JDK's
 * image. Nothing here parses a class. Start at {@link
 * dev.genet.internal.model.classpath.ClassPath}.
 */
package dev.genet.internal.model.classpath;
