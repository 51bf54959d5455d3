/**
 * What Genet knows of frameworks, as each integration's rule file says it, and the stage that
 * applies it to a program. Start at {@link dev.genet.internal.model.integration.Lowering}.
 */
package dev.genet.internal.model.integration;
