/** The samples, partitioned as their scripts do it. */
package dev.genet.system.samples;
