package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Exclusions;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.typeflow.Liveness;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * What the enclave can use of the JDK and of Genet's runtime.
 *
 * @param program in which those have their code
 * @param kept with all that keep each, the best reason first
 * @param isInevitable whether every enclave with the same premises has an item as this one does
 * @param code what stays of each method that can be called
 * @param watched the methods that first tell {@code Watch} of an argument, each with the call to
 *     make
 * @param simpler the method that one calls in place of all its code, if any
 * @param homeFiles native libraries and data, by their paths in the JDK
 * @param namedRules for each class or resource of an algorithm, charset or locale, the rule that
 *     keeps it
 * @param initialized the binary names of the classes to initialize before the first call
 */
public record JdkSlice(
    Program program,
    Map<Item, List<Reason>> kept,
    Predicate<Item> isLive,
    Predicate<Item> isInevitable,
    Map<MethodInfo, Liveness> code,
    Predicate<ClassInfo> hasInstances,
    Map<MethodInfo, MethodInfo> watched,
    Function<MethodInfo, @Nullable MethodInfo> simpler,
    Exclusions excluded,
    SortedMap<String, Reason> resources,
    SortedSet<String> homeFiles,
    List<String> servicesLeftOut,
    SortedMap<String, String> namedRules,
    List<String> initialized) {

  public List<ClassInfo> classes() {
    return kept.keySet().stream().filter(ClassInfo.class::isInstance).map(Item::owner).toList();
  }

  /** The rules whose classes are kept. */
  public List<String> namedParts() {
    return classes().stream()
        .filter(hasInstances)
        .flatMap(type -> Stream.ofNullable(namedRules.get(type.toString())))
        .distinct()
        .sorted()
        .toList();
  }

  public boolean keeps(Item item) {
    return kept.containsKey(item);
  }

  /** Whether it has code of its own, or never had any. */
  public boolean keepsCodeOf(MethodInfo method) {
    Liveness liveness = code.get(method);
    return method.has(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)
        ? keeps(method)
        : liveness != null
            && (simpler.apply(method) != null
                || liveness.live().stream()
                    .anyMatch(at -> method.node().instructions.get(at).getOpcode() >= 0));
  }
}
