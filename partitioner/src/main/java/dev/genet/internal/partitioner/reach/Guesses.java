package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * How a {@link Hint} keeps things. It may be wrong, so it passes over what would fail the build or
 * must stay on the host. Asking twice for the same reason adds nothing.
 */
public final class Guesses {
  private record Done(String how, Object what, Reason reason) {}

  public final Solver solver;
  public final Program program;
  private final Configuration configuration;
  private final Set<Done> done = new HashSet<>();

  public Guesses(Solver solver, Configuration configuration) {
    this.solver = solver;
    this.configuration = configuration;
    program = solver.program;
  }

  /** The class of a binary or internal name, if the enclave could load it. */
  public @Nullable ClassInfo find(String name) {
    ClassInfo type = findAny(name);
    return type != null && mayKeep(type) ? type : null;
  }

  /** Also one that may not be kept. */
  public @Nullable ClassInfo findAny(String name) {
    try {
      ClassInfo type = program.find(name.replace('.', '/'));
      return type == null || type.supertypes().isEmpty() ? null : type;
    } catch (BadInputException unreadable) {
      return null;
    }
  }

  /** Those of a JAR or folder that the enclave could load, unless an earlier one hides them. */
  public Stream<ClassInfo> classesOf(Container container) {
    return program
        .classNames()
        .filter(name -> program.containerOf(name) == container)
        .flatMap(name -> Stream.ofNullable(find(name)));
  }

  /** An integration says itself what its framework needs. */
  public boolean isOfFramework(ClassInfo type) {
    return !type.isPlatform() && !configuration.frameworks().isUsers(type);
  }

  public boolean mayKeep(ClassInfo type) {
    if (configuration.excluded().containsKey(type)) {
      return false;
    }
    return type.isPlatform()
        || (!isOfFramework(type)
            && (type != configuration.mainClass() || configuration.isEntry(type))
            && (type.isInterface() || !configuration.boundary().callbacks().keeps(type, type))
            && type.supertypes().stream().allMatch(this::canBeLoaded));
  }

  private boolean canBeLoaded(ClassInfo type) {
    int version = type.node().version;
    return type.isPlatform()
        || ((version & Opcodes.V_PREVIEW) != Opcodes.V_PREVIEW
            && (version & 0xffff) <= program.jdk().target().classFileVersion()
            && type.directSupertypeNames().stream().allMatch(type::isSubtypeOf));
  }

  /** As {@code Class.forName} needs it. */
  public void load(ClassInfo type, Reason reason) {
    if (isNew("load", type, reason)) {
      solver.keep(type, reason);
      solver.initialize(type, type);
    }
  }

  /** A member with its code. */
  public void use(Item member, Reason reason) {
    if (isNew("use", member, reason)) {
      solver.use(member, reason);
    }
  }

  /** So that a listing shows it. A method gets no code by this. */
  public void declare(Item item, Reason reason) {
    if (isNew("declare", item, reason)) {
      solver.keep(item, reason.as(Cause.LISTED_BY_REFLECTION));
    }
  }

  /** All that the class declares, with its nested classes. */
  public void declareAll(ClassInfo type, Reason reason) {
    if (isNew("declare all", type, reason)) {
      Stream.of(
              List.of(type),
              type.fields(),
              type.methods().stream().filter(method -> !method.isInitializer()).toList())
          .flatMap(List::stream)
          .forEach(item -> solver.keep(item, reason.as(Cause.LISTED_BY_REFLECTION)));
      nestedIn(type).forEach(nested -> declare(nested, reason));
    }
  }

  /** None for a class of the JDK. */
  public Stream<ClassInfo> nestedIn(ClassInfo type) {
    return type.node().innerClasses.stream()
        .filter(inner -> !type.isPlatform() && type.name().equals(inner.outerName))
        .flatMap(inner -> Stream.ofNullable(find(inner.name)));
  }

  /** Without a constructor, as deserialization does. */
  public void instantiate(ClassInfo type, Reason reason) {
    if (isNew("instantiate", type, reason)) {
      solver.instantiate(type, type.isInterface() ? reason.as(Cause.DYNAMIC_PROXY) : reason);
    }
  }

  /** Never a native library, since most in a JAR are for other platforms. */
  public void resource(String path, Reason reason) {
    if (!NativeStrings.isLibrary(path) && done.add(new Done("resource", path, reason))) {
      solver.keepResource(path, reason);
    }
  }

  public void bundle(String name, Reason reason) {
    if (done.add(new Done("bundle", name, reason))) {
      Bundles.keep(solver, name, reason, reason);
    }
  }

  private boolean isNew(String how, Item item, Reason reason) {
    return done.add(new Done(how, item, reason)) && mayKeep(item.owner());
  }
}
