package dev.genet.internal.tracker.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Stands for {@code jdk.internal.vm.annotation.ForceInline}. */
@Retention(RetentionPolicy.RUNTIME)
public @interface ForceInline {}
