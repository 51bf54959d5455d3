package dev.genet.internal.model.integration;

import dev.genet.internal.model.code.Program;

/** A program as the analyses are to see it, and the integrations that made it so. */
public record Lowered(Program program, Frameworks frameworks) {}
