package dev.genet.internal.typecheck;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.codec.JdkValue;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.PlatformClasses;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** Says which classes the codec can carry at all. */
public final class Crossability {
  private final Configuration configuration;
  private final StayingFlows stayingFlows;
  private final Set<String> entryNames = new HashSet<>();
  private final Set<ClassInfo> jdkValues;
  private final Map<ClassInfo, Boolean> confined = new HashMap<>();
  private final Map<ClassInfo, Boolean> extensible = new HashMap<>();

  public Crossability(Program program, Configuration configuration) {
    this.configuration = configuration;
    configuration.entryClasses().forEach(entry -> entryNames.add(entry.name()));
    jdkValues = jdkValuesIn(program.platform());
    stayingFlows = new StayingFlows(program, configuration, this);
  }

  /** The JDK's classes with a codec, and their supertypes. The first call loads all codecs. */
  public static Set<ClassInfo> jdkValuesIn(PlatformClasses platform) {
    Set<ClassInfo> types = new HashSet<>();
    for (JdkValue value : JdkCodecs.all()) {
      types.addAll(
          Objects.requireNonNull(platform.find(Type.getInternalName(value.type))).supertypes());
    }
    return types;
  }

  /** Whether an instance of exactly this class can cross, as a handle or as a copy. */
  public boolean canCross(ClassInfo type) {
    if (configuration.isEntryOrSubclass(type)
        || type.isSubtypeOf("java/lang/Enum")
        || type.isRecord()) {
      return true;
    }
    if (type.isPlatform()) {
      return jdkValues.contains(type) || type.isThrowable();
    }
    ClassInfo parent = type.platformSuperclass();
    return parent != null && extensible.computeIfAbsent(parent, JdkSuperclasses::canBeExtended);
  }

  /** Whether a class is a flow that stays on its side, where the JDK's type of one is declared. */
  public boolean isStayingFlow(ClassInfo type) {
    return stayingFlows.contains(type);
  }

  /** Whether a variable of this type can hold anything that crosses, given the classes that do. */
  public boolean canHoldValue(ClassInfo declared, Collection<ClassInfo> crossing) {
    return canCross(declared)
        || declared.name().equals("java/lang/Void")
        || (declared.isInterface() && declared.isSubtypeOf("java/security/Key"))
        || crossing.stream().anyMatch(type -> type.supertypes().contains(declared));
  }

  /** Whether a class's own code uses an entry object's fields, which a proxy does not have. */
  public boolean isConfined(ClassInfo type) {
    return confined.computeIfAbsent(type, this::usesEntryFields);
  }

  private boolean usesEntryFields(ClassInfo type) {
    return !configuration.isEntryOrSubclass(type)
        && type.lineage().stream()
            .flatMap(owner -> owner.methods().stream())
            .flatMap(method -> method.instructions(FieldInsnNode.class).stream())
            .filter(
                access ->
                    access.getOpcode() == Opcodes.GETFIELD
                        || access.getOpcode() == Opcodes.PUTFIELD)
            .anyMatch(access -> entryNames.contains(access.owner));
  }
}
