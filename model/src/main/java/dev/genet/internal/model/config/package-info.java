/**
 * Reads genet.xml. {@code RuleKind} declares its rules, {@link
 * dev.genet.internal.model.config.ConfigurationFile} parses it, and {@link
 * dev.genet.internal.model.config.Application} lowers a program and resolves the names against it.
 */
package dev.genet.internal.model.config;
