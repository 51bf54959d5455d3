/**
 * Infers what reflection and native code may use where no constant and no metadata says so. Start
 * at {@link dev.genet.internal.partitioner.infer.InferencePlugin}.
 */
package dev.genet.internal.partitioner.infer;
