/** What is kept of the application, and what happens on a miss. */
package dev.genet.system.shredding;
