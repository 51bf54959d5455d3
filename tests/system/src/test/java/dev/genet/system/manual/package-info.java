/** That the manual is true. */
package dev.genet.system.manual;
