package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** Who calls each method and who uses each field, among the code that is reached so far. */
public final class Uses implements Plugin {
  private final Program program;
  private final Map<String, List<Site>> callsBySignature = new HashMap<>();
  private final Map<String, List<Site>> storesByName = new HashMap<>();
  private final Map<String, List<Site>> loadsByName = new HashMap<>();

  Uses(Program program) {
    this.program = program;
  }

  @Override
  public void onReached(MethodInfo method) {
    for (AbstractInsnNode instruction : method.node().instructions) {

      Handle target = Site.targetOf(instruction);
      if (target != null) {
        callsBySignature
            .computeIfAbsent(
                keyOf(target.getOwner(), target.getName(), target.getDesc()),
                key -> new ArrayList<>())
            .add(new Site(method, instruction));
      } else if (instruction instanceof FieldInsnNode field) {
        boolean stores =
            field.getOpcode() == Opcodes.PUTFIELD || field.getOpcode() == Opcodes.PUTSTATIC;
        (stores ? storesByName : loadsByName)
            .computeIfAbsent(field.name, key -> new ArrayList<>())
            .add(new Site(method, instruction));
      }
    }
  }

  /** The calls of all methods of this name and descriptor, in whatever class. */
  public List<Site> callsOf(String signature) {
    return callsBySignature.getOrDefault(signature, List.of());
  }

  public List<Site> callersOf(MethodInfo method) {
    return callsBySignature
        .getOrDefault(keyOf(method.owner().name(), method.name(), method.descriptor()), List.of())
        .stream()
        .filter(
            site -> {
              ClassInfo named =
                  program.find(
                      Objects.requireNonNull(Site.targetOf(site.instruction())).getOwner());
              return named != null
                  && (named.resolveMethod(method.signature()) == method
                      || (method.isVirtual()
                          && !named.isPlatform()
                          && method.owner().supertypes().contains(named)));
            })
        .toList();
  }

  public List<Site> storesTo(FieldInfo field) {
    return accessesOf(field, storesByName);
  }

  public List<Site> loadsOf(FieldInfo field) {
    return accessesOf(field, loadsByName);
  }

  private List<Site> accessesOf(FieldInfo field, Map<String, List<Site>> byName) {
    return byName.getOrDefault(field.name(), List.of()).stream()
        .filter(site -> field.equals(program.fieldOf((FieldInsnNode) site.instruction())))
        .toList();
  }

  private static String keyOf(String owner, String name, String descriptor) {
    return (name.equals(MethodInfo.CONSTRUCTOR) ? owner : name) + descriptor;
  }
}
