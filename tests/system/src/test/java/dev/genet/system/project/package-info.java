/** The project's own rules: its layers, its harness and its CI. */
package dev.genet.system.project;
