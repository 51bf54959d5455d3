/**
 * What every stage of the compiler shares: how it tells the user of a mistake ({@link
 * dev.genet.internal.model.Diagnostics}), and how it reads and writes small files.
 */
package dev.genet.internal.model;
