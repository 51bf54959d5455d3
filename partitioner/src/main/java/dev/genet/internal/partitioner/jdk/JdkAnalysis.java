package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Defaults;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.partitioner.reach.MissingRules;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.trace.Lookup;
import dev.genet.internal.wire.Initializers;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** Finds what the shredded application, Genet's runtime and the JVM itself can use of the JDK. */
public final class JdkAnalysis {
  private final JdkSide side;

  /**
   * {@code shredded} holds the application's classes, and those that the build generated for it.
   */
  public JdkAnalysis(
      JdkSurvey survey,
      Program program,
      Configuration configuration,
      Partition partition,
      ClassesInMemory shredded,
      Diagnostics diagnostics)
      throws IOException {
    side = new JdkSide(survey, program, shredded, partition.enclave());
    noteApplication(configuration, partition, shredded);
    addRules(configuration, diagnostics);
    diagnostics.failIfAnyError();
    JdkRules.readAll().forEach(new Verbs(side)::apply);
    Initializers.ofEnclave(configuration.taint().isOn()).forEach(this::keepInitializer);
    // What every enclave needs comes first, so that the application is the reason only for the
    // rest.
    side.solver.solve();
    side.application.add(shredded, side.slice);
    side.libraries.addThoseOfApplication(configuration, side.slice);
    side.solver.solve();
  }

  public JdkSlice slice() {
    return side.result();
  }

  /** The rules without which the enclave would miss what a traced run looked up in the JDK. */
  public List<String> missingRules(List<Lookup> lookups) {
    MissingRules missing = new MissingRules(side.solver);
    for (Lookup lookup : lookups) {
      for (Named named : lacking(lookup)) {
        boolean unused = side.keep(named, Reason.Kind.INCLUDE_RULE.root());
        missing.add("Include", named.toString());
        side.solver.solve();
      }
    }
    return missing.serve(
        lookups.stream().filter(lookup -> lookup.kind() != Lookup.Kind.RESOURCE).toList());
  }

  private void keepInitializer(String className) {
    ClassInfo type = side.solver.mention(className.replace('.', '/'), Reason.Kind.JVM_ROOT.root());
    if (type != null) {
      side.solver.initialize(type, type);
    }
  }

  private List<Named> lacking(Lookup lookup) {
    return switch (lookup.kind()) {
      case ALGORITHM -> side.algorithms.lacking(lookup.name(), lookup.subject());
      case CHARSET -> side.algorithms.lacking("Charset", lookup.subject());
      case LOCALE -> side.locales.lacking(lookup.subject());
      default -> List.of();
    };
  }

  private void noteApplication(
      Configuration configuration, Partition partition, ClassesInMemory shredded) {
    side.application.note(shredded, side.slice);
    side.code.takenOver = new CrossingValues(side.solver, side.findings, partition)::takeOver;
    side.locales.addFrom(side.slice, configuration::isApplication);
    if (side.findings.applicationUses.contains("enters:java.util.Locale")) {
      side.locales.addFrom(partition.host(), configuration::isApplication);
    }
    if (!configuration.nativeLibraries().isEmpty()
        || side.slice.reached().stream().anyMatch(method -> method.has(Opcodes.ACC_NATIVE))) {
      side.findings.applicationUses.add("has:natives");
    }
    if (configuration.taint().isOn()) {
      side.findings.applicationUses.add("has:taint");
    }
    if (configuration.boundary().owner() != null) {
      side.findings.applicationUses.add("has:owner");
    }
    if (configuration.confinement().hasKeyedMount()) {
      side.findings.applicationUses.add("has:keyed-mounts");
    }
    if (!configuration.boundary().sharedStatics().isEmpty()) {
      side.findings.applicationUses.add("has:shared-statics");
    }
    if (side.slice.classes().stream()
        .anyMatch(type -> (type.node().version & 0xffff) <= Opcodes.V1_6)) {
      side.findings.applicationUses.add("has:old-classes");
    }
  }

  private void addRules(Configuration configuration, Diagnostics diagnostics) {
    Reason rule = Reason.Kind.INCLUDE_RULE.root();
    Defaults defaults = configuration.jvm().defaults();
    Stream.of(
            new Named(Named.Kind.LOCALE, defaults.locale().toLanguageTag(), "<Jvm>"),
            new Named(Named.Kind.CHARSET, defaults.charset(), "<Jvm>"))
        .forEach(named -> include(named, rule, diagnostics));
    configuration.includedNames().forEach(named -> include(named, rule, diagnostics));
    side.findings.applicationTexts.addAll(configuration.settings());
    configuration
        .includedNames()
        .forEach(named -> side.findings.applicationTexts.add(named.name()));
    for (JdkModule module : side.solver.program.jdk().modules().values()) {
      configuration.resources().stream()
          .filter(module::has)
          .forEach(path -> side.names.resources.put(path, Reason.Kind.RESOURCE_RULE.root()));
    }
  }

  private void include(Named named, Reason reason, Diagnostics diagnostics) {
    if (!side.keep(named, reason)) {
      String suggestion =
          named.kind() == Named.Kind.LOCALE
              ? ""
              : Spelling.suggest(
                  named.name(), side.algorithms.names(named.kind() == Named.Kind.CHARSET));
      diagnostics.error(
          named.place(),
          "The enclave's JDK has no "
              + named.toString().replaceFirst(":", " ")
              + "."
              + (suggestion.isEmpty() ? " Check the name." : suggestion));
    }
  }
}
