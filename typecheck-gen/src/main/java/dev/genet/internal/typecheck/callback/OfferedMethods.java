package dev.genet.internal.typecheck.callback;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Which methods of a stub go to the host. Only those that the enclave's code may call do. */
public final class OfferedMethods {
  /** Whatever overrides these, the JDK's own code does the same through the other methods. */
  private static final Set<String> TRAVERSALS =
      Set.of("forEach", "forEachRemaining", "spliterator", "stream", "parallelStream");

  private static final String OBJECT = "java/lang/Object";

  private final Program program;
  private final Configuration configuration;
  private final Map<ClassInfo, Set<MethodInfo>> virtualCalls;
  private final Collection<ClassInfo> onHost;
  private final boolean hostHasUnknownClasses;

  /**
   * The signatures that are called on each of the JDK's types, or resolve to one of its methods.
   */
  private final Multimap<ClassInfo, String> jdkCalls = HashMultimap.create();

  /** The types as which the enclave hands objects to the JDK, which may call all their methods. */
  private final Set<ClassInfo> handedOver = new HashSet<>();

  /**
   * @param virtualCalls the enclave's, by the type of the receiver
   * @param onHost the classes of which the host has instances
   * @param hostHasUnknownClasses whether it may have others, such as dynamic proxies
   */
  public OfferedMethods(
      Program program,
      Configuration configuration,
      Collection<MethodInfo> inEnclave,
      Map<ClassInfo, Set<MethodInfo>> virtualCalls,
      Collection<ClassInfo> onHost,
      boolean hostHasUnknownClasses) {
    this.program = program;
    this.configuration = configuration;
    this.virtualCalls = virtualCalls;
    this.onHost = onHost;
    this.hostHasUnknownClasses = hostHasUnknownClasses;
    if (!configuration.boundary().callbacks().types().isEmpty()) {
      inEnclave.forEach(method -> method.node().instructions.forEach(this::note));
    }
  }

  /** In a fixed order. Each has the type through which the host calls it. */
  public List<BoundaryMethod> of(StubType stub) {
    return forwardable(stub).filter(method -> isCalled(stub, method.method())).toList();
  }

  /** The signatures of the JDK's methods that would go to the host, if anything called them. */
  public List<String> trappedIn(StubType stub) {
    return forwardable(stub)
        .map(BoundaryMethod::method)
        .filter(
            method -> !isCalled(stub, method) && jdkTypesWith(stub, method).findAny().isPresent())
        .map(MethodInfo::signature)
        .toList();
  }

  private Stream<BoundaryMethod> forwardable(StubType stub) {
    SortedMap<String, BoundaryMethod> bySignature = new TreeMap<>();
    for (ClassInfo type : stub.types()) {
      type.supertypes().stream()
          .flatMap(owner -> owner.methods().stream())
          .filter(MethodInfo::isVirtual)
          .map(method -> type.resolveMethod(method.signature()))
          .filter(Objects::nonNull)
          .forEach(
              method ->
                  bySignature.putIfAbsent(method.signature(), new BoundaryMethod(type, method)));
    }
    return bySignature.values().stream().filter(this::isForwardable);
  }

  private boolean isForwardable(BoundaryMethod called) {
    MethodInfo method = called.method();
    if (!method.isVirtual()
        || method.has(Opcodes.ACC_FINAL)
        || method.signature().equals("finalize()V")) {
      return false;
    } else if (!method.owner().isPlatform()) {
      return !configuration.frameworks().runsInside(method);
    } else if (!method.has(Opcodes.ACC_PUBLIC)
        || configuration.frameworks().callbacks().contains(called.entry())) {
      return false;
    } else if (method.isAbstract() || isOverriddenOnHost(called)) {
      return true;
    } else if (method.owner().name().equals(OBJECT)) {
      // A class of the JDK that implements one of its own types may override them.
      return hostHasUnknownClasses
          || (called.entry().isPlatform() && !isFunctional(called.entry()));
    }
    return !isFunctional(method.owner())
        && !(method.owner().isInterface() && TRAVERSALS.contains(method.name()));
  }

  private boolean isOverriddenOnHost(BoundaryMethod called) {
    return !TRAVERSALS.contains(called.method().name())
        && onHost.stream()
            .filter(type -> type.supertypes().contains(called.entry()))
            .flatMap(type -> type.select(called.method().signature(), false).stream())
            .anyMatch(selected -> selected != called.method() && !selected.isAbstract());
  }

  /** Its default methods only combine it with others. */
  public static boolean isFunctional(ClassInfo type) {
    return Stream.ofNullable(type.node().visibleAnnotations)
        .flatMap(List::stream)
        .anyMatch(annotation -> annotation.desc.equals("Ljava/lang/FunctionalInterface;"));
  }

  private boolean isCalled(StubType stub, MethodInfo method) {
    String signature = method.signature();
    for (ClassInfo type : stub.supertypes()) {
      MethodInfo resolved = type.resolveMethod(signature);
      if (resolved != null
          && (virtualCalls.getOrDefault(type, Set.of()).contains(resolved)
              || jdkCalls.containsEntry(type, signature)
              || (type.isPlatform() && handedOver.contains(type))
              || configuration.included().contains(resolved))) {
        return true;
      }
    }
    return jdkTypesWith(stub, method).anyMatch(type -> isCalledByInheritedCode(stub, type, method));
  }

  /**
   * A default method that runs in the enclave, such as {@code andThen}, calls the abstract ones.
   */
  private boolean isCalledByInheritedCode(StubType stub, ClassInfo owner, MethodInfo method) {
    return method.isAbstract()
        && stub.supertypes().stream()
            .filter(type -> type.supertypes().contains(owner))
            .anyMatch(
                type ->
                    jdkCalls.get(type).stream()
                        .map(type::resolveMethod)
                        .anyMatch(
                            other ->
                                other != null
                                    && !other.owner().name().equals(OBJECT)
                                    && !other.has(Opcodes.ACC_STATIC)
                                    && !isForwardable(new BoundaryMethod(type, other))));
  }

  private static Stream<ClassInfo> jdkTypesWith(StubType stub, MethodInfo method) {
    return stub.supertypes().stream()
        .filter(type -> type.isPlatform() && type.declared(method.signature()) != null);
  }

  private void note(AbstractInsnNode instruction) {
    Handle target = Site.targetOf(instruction);
    DynamicCall dynamic = DynamicCall.at(instruction);
    if (dynamic != null && !(dynamic instanceof Lambda)) {
      // It joins strings, or prints, compares or hashes a record.
      handedOver.add(program.get(OBJECT));
    }
    ClassInfo owner = target == null ? null : program.find(target.getOwner());
    MethodInfo resolved =
        target == null || owner == null
            ? null
            : owner.resolveMethod(target.getName() + target.getDesc());
    if (owner != null && resolved != null && resolved.owner().isPlatform()) {
      jdkCalls.put(owner, resolved.signature());
      for (Type parameter : Type.getArgumentTypes(resolved.descriptor())) {
        Type element = parameter.getSort() == Type.ARRAY ? parameter.getElementType() : parameter;
        Stream.ofNullable(program.classOf(element)).forEach(handedOver::add);
      }
    }
  }
}
