/**
 * Writes the build's own account of an enclave: report.json, report.html and provenance.json. Start
 * at {@link dev.genet.internal.partitioner.report.Reporter}. All that is said of the JDK is in a
 * {@link dev.genet.internal.partitioner.report.JdkChapter}, which is kept with the linked JDK.
 */
package dev.genet.internal.partitioner.report;
