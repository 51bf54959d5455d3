package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Exclusions;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.Objects;
import java.util.stream.Stream;

/** Refuses to change a JAR that checks its own bytes. */
public final class WholeJarCheck {
  private WholeJarCheck() {}

  public static void run(Configuration configuration, Slice enclave, Diagnostics diagnostics) {
    Exclusions excluded = Exclusions.of(configuration);
    enclave.classes().stream()
        .filter(type -> enclave.solution().isKeptAs(type, Cause.CHECKS_ITS_OWN_JAR))
        .flatMap(type -> type.methods().stream())
        .flatMap(method -> Stream.ofNullable(excluded.ruleFor(method)))
        .distinct()
        .forEach(
            rule ->
                diagnostics.error(
                    rule,
                    "covers code of a JAR that checks its own bytes, and so must stay as it is. Remove the rule. [GEN119]"));
    if (configuration.taint().isOn()) {
      enclave.classes().stream()
          .flatMap(type -> enclave.solution().reasonsFor(type).stream())
          .filter(reason -> reason.cause() == Cause.CHECKS_ITS_OWN_JAR)
          .map(reason -> Objects.requireNonNull(reason.by()).owner())
          .distinct()
          .forEach(
              checker ->
                  diagnostics.error(
                      checker.container().label(),
                      "checks its own bytes in "
                          + checker
                          + ", so taint tracking cannot be woven into it. Write <Taint>off</Taint>, or use a library without such a check. [GEN145]"));
    }
  }
}
