package dev.genet.internal.partitioner.shred;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.wire.ShreddedKeys;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InnerClassNode;

/** Writes the index of what was removed. {@link ShreddedKeys} has its format. */
public final class ShreddedIndex {
  private final LongStream.Builder keys = LongStream.builder();

  private ShreddedIndex() {}

  public static byte[] of(Program program, Slice slice) {
    ShreddedIndex index = new ShreddedIndex();
    program
        .classNames()
        .filter(name -> !slice.classNames().contains(name))
        .forEach(name -> index.keys.add(ShreddedKeys.ofClass(name.replace('/', '.'))));
    program.classPath().resources().keySet().stream()
        .filter(path -> !slice.resources().containsKey(path))
        .forEach(path -> index.keys.add(ShreddedKeys.ofResource(path)));
    slice.classes().forEach(type -> index.addMembers(program, type, slice));
    long[] sorted = index.keys.build().sorted().distinct().toArray();
    ByteBuffer bytes = ByteBuffer.allocate(sorted.length * Long.BYTES);
    bytes.asLongBuffer().put(sorted);
    return bytes.array();
  }

  private void addMembers(Program program, ClassInfo type, Slice slice) {
    String owner = type.toString();
    if (!type.isAbstract()
        && !slice.instantiated().contains(type)
        && type.methods().stream().anyMatch(MethodInfo::isConstructor)) {
      keys.add(ShreddedKeys.ofInstances(owner));
    }
    for (MethodInfo method : type.methods()) {
      if (!slice.keeps(method) && !method.isInitializer()) {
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
      if (!slice.keeps(field)) {
        keys.add(ShreddedKeys.ofField(owner, field.name()));
        addListing(owner, ShreddedKeys.Listing.FIELDS, field.access());
      }
    }
    if (type.node().nestMembers != null
        && !slice.classNames().containsAll(type.node().nestMembers)) {
      addListing(owner, ShreddedKeys.Listing.NEST, 0);
    }
    for (InnerClassNode inner : type.node().innerClasses) {
      if (type.name().equals(inner.outerName)
          && program.containerOf(inner.name) != null
          && !slice.classNames().contains(inner.name)) {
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
