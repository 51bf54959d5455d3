/**
 * What tests share. {@link dev.genet.kit.Javac} turns source text into class files, and {@link
 * dev.genet.kit.Project} holds them in memory with a genet.xml.
 *
 * <p>Maven allows no cycle, so what needs a stage of the compiler is in that stage's test JAR.
 */
package dev.genet.kit;
