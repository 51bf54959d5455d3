/** From the command line to the output folder and the archive to deploy. */
package dev.genet.system.output;
