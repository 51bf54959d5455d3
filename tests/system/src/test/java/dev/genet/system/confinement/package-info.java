/** The jail, mounts and sealing, on each back end. */
package dev.genet.system.confinement;
