/**
 * Rewrites bytecode so that each value has a label. It runs in the build, and in the enclave for
 * the classes that are generated there. Start at {@link ClassWeaver}.
 */
package dev.genet.internal.tracker.weave;
