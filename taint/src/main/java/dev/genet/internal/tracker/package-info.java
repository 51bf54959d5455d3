/**
 * What woven code calls in the enclave, where it is a part of {@code java.base} and is trusted. It
 * keeps the labels of arrays, fields, calls and files. Start at {@link Tracker}.
 */
package dev.genet.internal.tracker;
