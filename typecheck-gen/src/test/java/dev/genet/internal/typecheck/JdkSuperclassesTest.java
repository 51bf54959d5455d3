package dev.genet.internal.typecheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.kit.program.Programs;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;

class JdkSuperclassesTest {
  @Test
  void agreesWithTheCodecOnEveryClassThatAProgramCanExtend() throws ReflectiveOperationException {
    Program program = Programs.of("class Main {}");
    List<String> disagreements = new ArrayList<>();
    int extensible = 0;
    for (String name : Programs.JDK.exportedClasses().toList()) {
      ClassInfo type = program.get(name);
      if (type.has(Opcodes.ACC_PUBLIC)
          && !type.has(Opcodes.ACC_FINAL | Opcodes.ACC_INTERFACE)
          && !hidesFieldsFromReflection(type)) {
        boolean byCodec =
            JdkCodecs.canBeExtended(
                Class.forName(type.toString(), false, ClassLoader.getPlatformClassLoader()));
        extensible += byCodec ? 1 : 0;
        if (byCodec != JdkSuperclasses.canBeExtended(type)) {
          disagreements.add(name);
        }
      }
    }

    assertThat(extensible).isGreaterThan(300);
    assertThat(disagreements).isEmpty();
  }

  @Test
  void seesTheStateThatReflectionHides() {
    assertThat(
            JdkSuperclasses.canBeExtended(
                Programs.of("class Main {}").get("java/lang/ClassLoader")))
        .isFalse();
  }

  private static boolean hidesFieldsFromReflection(ClassInfo type) {
    return type.isSubtypeOf("java/lang/ClassLoader")
        || type.isSubtypeOf("java/lang/reflect/AccessibleObject");
  }
}
