package dev.genet.internal.typecheck.callback;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** What some code calls of the JDK, and as which types it hands objects to that. */
public final class JdkUses {
  private static final String ITERATOR = "java/util/Iterator";

  private final Program program;

  /** By the type that the call names. */
  private final Multimap<ClassInfo, MethodInfo> calls = LinkedHashMultimap.create();

  private final Set<ClassInfo> handedOver = new HashSet<>();

  JdkUses(Program program) {
    this.program = program;
  }

  static JdkUses of(Program program, Collection<MethodInfo> code) {
    JdkUses uses = new JdkUses(program);
    for (MethodInfo method : code) {
      method.node().instructions.forEach(uses::note);
      if (method.signature().equals("iterator()L" + ITERATOR + ";")) {
        uses.handedOver.add(program.get(ITERATOR));
      }
    }
    return uses;
  }

  /** Takes a call that resolves to one of the JDK's methods. */
  void add(ClassInfo named, MethodInfo resolved) {
    if (calls.put(named, resolved)) {
      List<Generic> types = Declaration.of(resolved).types();
      types.subList(0, types.size() - 1).stream()
          .flatMap(Generic::classNames)
          .map(program::find)
          .filter(Objects::nonNull)
          .forEach(handedOver::add);
    }
  }

  /** The methods that may be called on an object that has just this type. */
  Stream<MethodInfo> callsOn(ClassInfo type) {
    return type.supertypes().stream().flatMap(named -> calls.get(named).stream());
  }

  /** Those that are called on a type or its subtypes, static ones too. */
  Stream<MethodInfo> callsBelow(String type) {
    return calls.keySet().stream()
        .filter(named -> named.isSubtypeOf(type))
        .flatMap(named -> calls.get(named).stream());
  }

  /** Whether the JDK may get an object of just this type, and know more of it than Object. */
  boolean handsOver(ClassInfo type) {
    return type.supertypes().stream()
        .anyMatch(parent -> parent.node().superName != null && handedOver.contains(parent));
  }

  /** Whether anything of a type is called, or handed to the JDK. */
  boolean touches(String type) {
    return Stream.concat(calls.keySet().stream(), handedOver.stream())
        .anyMatch(used -> used.isSubtypeOf(type));
  }

  private void note(AbstractInsnNode instruction) {
    Handle target = Site.targetOf(instruction);
    ClassInfo named = target == null ? null : program.find(target.getOwner());
    MethodInfo resolved =
        target == null || named == null
            ? null
            : named.resolveMethod(target.getName() + target.getDesc());
    if (named != null && resolved != null && resolved.owner().isPlatform()) {
      add(named, resolved);
    }
    if (DynamicCall.at(instruction) instanceof Lambda lambda
        && lambda.interfaces().contains(Type.getType(Iterable.class))) {
      handedOver.add(program.get(ITERATOR));
    }
  }
}
