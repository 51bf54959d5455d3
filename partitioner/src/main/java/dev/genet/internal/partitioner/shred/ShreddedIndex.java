package dev.genet.internal.partitioner.shred;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.wire.ShreddedKeys;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InnerClassNode;

/** Writes the index of what was removed. {@link ShreddedKeys} has its format. */
public final class ShreddedIndex {
  private final LongStream.Builder keys = LongStream.builder();

  private ShreddedIndex() {}

  public static byte[] of(Program program, Slice slice, JdkSlice jdk) {
    ShreddedIndex index = new ShreddedIndex();
    Set<String> present = new HashSet<>(slice.classNames());
    jdk.classes().forEach(type -> present.add(type.name()));
    Set<String> absent =
        Stream.concat(program.classNames(), program.jdk().classNames())
            .filter(name -> !present.contains(name))
            .collect(Collectors.toSet());
    absent.forEach(name -> index.keys.add(ShreddedKeys.ofClass(name.replace('/', '.'))));
    Stream.concat(
            program.classPath().resources().keySet().stream(),
            program.jdk().modules().values().stream().flatMap(JdkModule::resources))
        .filter(path -> !slice.resources().containsKey(path) && !jdk.resources().containsKey(path))
        .forEach(path -> index.keys.add(ShreddedKeys.ofResource(path)));
    jdk.servicesLeftOut().forEach(name -> index.keys.add(ShreddedKeys.ofService(name)));
    slice
        .classes()
        .forEach(
            type ->
                index.addMembers(type, slice::keeps, slice.instantiated().contains(type), absent));
    jdk.classes()
        .forEach(type -> index.addMembers(type, jdk::keeps, jdk.hasInstances().test(type), absent));
    long[] sorted = index.keys.build().sorted().distinct().toArray();
    ByteBuffer bytes = ByteBuffer.allocate(sorted.length * Long.BYTES);
    bytes.asLongBuffer().put(sorted);
    return bytes.array();
  }

  /** The lines of {@link ShreddedKeys#NAMED}. */
  public static byte[] namedRules(JdkSlice jdk) {
    return jdk.namedRules().entrySet().stream()
        .map(rule -> rule.getKey() + " " + rule.getValue() + "\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  private void addMembers(
      ClassInfo type, Predicate<Item> keeps, boolean hasInstances, Set<String> absent) {
    String owner = type.toString();
    if (!type.isAbstract()
        && !hasInstances
        && type.methods().stream().anyMatch(MethodInfo::isConstructor)) {
      keys.add(ShreddedKeys.ofInstances(owner));
    }
    for (MethodInfo method : type.methods()) {
      if (!keeps.test(method) && !method.isInitializer()) {
        keys.add(
            ShreddedKeys.ofMethod(
                owner,
                method.name(),
                method.descriptor().substring(0, method.descriptor().indexOf(')') + 1)));
        addListing(
            owner,
            method.isConstructor()
                ? ShreddedKeys.Listing.CONSTRUCTORS
                : ShreddedKeys.Listing.METHODS,
            method.access());
      }
    }
    for (FieldInfo field : type.fields()) {
      if (!keeps.test(field)) {
        keys.add(ShreddedKeys.ofField(owner, field.name()));
        addListing(owner, ShreddedKeys.Listing.FIELDS, field.access());
      }
    }
    if (type.node().nestMembers != null && !Collections.disjoint(absent, type.node().nestMembers)) {
      addListing(owner, ShreddedKeys.Listing.NEST, 0);
    }
    for (InnerClassNode inner : type.node().innerClasses) {
      if (type.name().equals(inner.outerName) && absent.contains(inner.name)) {
        addListing(owner, ShreddedKeys.Listing.CLASSES, inner.access);
      }
    }
  }

  private void addListing(String owner, ShreddedKeys.Listing listing, int access) {
    keys.add(ShreddedKeys.ofListing(owner, listing, false));
    if ((access & Opcodes.ACC_PUBLIC) != 0) {
      keys.add(ShreddedKeys.ofListing(owner, listing, true));
    }
  }
}
