/**
 * Makes the enclave's JDK from a demand: analyses, shreds and weaves it, and accounts for what is
 * kept. Nothing here sees the application. Start at {@link JdkLinker}.
 */
package dev.genet.internal.partitioner.link;
