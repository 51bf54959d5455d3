/**
 * Finds what an enclave can use of the JDK and of Genet's runtime. Start at {@link JdkAnalysis},
 * which takes a {@link JdkDemand}, a {@link JdkSurvey} and the {@link ShreddingRules}.
 */
package dev.genet.internal.partitioner.jdk;
