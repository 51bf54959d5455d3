/**
 * Reads a finished output folder for an auditor, and shares no code with what wrote it. Start at
 * {@link dev.genet.internal.audit.Enclave}, a folder whose signature holds. {@code Inspection},
 * {@code Reasons}, {@code Difference}, {@code Comparison} and {@code BillOfMaterials} are the
 * findings of {@code inspect}, {@code why}, {@code diff}, {@code verify} and {@code sbom}.
 */
package dev.genet.internal.audit;
