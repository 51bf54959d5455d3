/** The shredded JDK, the trimmed JVM and its collector. */
package dev.genet.system.jvm;
