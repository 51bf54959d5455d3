package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.plan.Cause;
import org.jspecify.annotations.Nullable;

/** Why the application asks for an item of the JDK. {@code by} is null for a rule. */
public record Why(Cause cause, @Nullable String by) {}
