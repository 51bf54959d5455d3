/**
 * Reads genet.xml. {@code RuleKind} declares its rules, {@link
 * dev.genet.internal.model.config.ConfigurationFile} parses it, and {@link
 * dev.genet.internal.model.config.ConfigurationReader} resolves its names against a program.
 */
package dev.genet.internal.model.config;
