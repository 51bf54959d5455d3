package dev.genet.internal.tracker.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Stands for {@code jdk.internal.vm.annotation.Stable}. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Stable {}
