package dev.genet.internal.typecheck.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.codec.Layout;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.kit.program.Programs;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

class CodecTableTest {
  private final Program program =
      Programs.of(
          "class Sorted extends java.util.TreeMap<String, String> {}",
          "class Parsing extends java.text.ParseException { Parsing() { super(\"\", 0); } }",
          "class Plain {}");
  private final CodecTable table = new CodecTable(program);

  @Test
  void agreesWithTheCodecsOnTheJdksExportedPackages() throws ClassNotFoundException {
    List<String> disagreements = new ArrayList<>();
    int taken = 0;
    for (String name : Programs.JDK.exportedClasses().toList()) {
      ClassInfo type = program.get(name);
      if (!type.isAbstract()) {
        int number =
            JdkCodecs.numberOf(
                Class.forName(type.toString(), false, ClassLoader.getPlatformClassLoader()));
        List<Integer> expected = number < 0 ? List.of() : List.of(number);
        List<Integer> found = table.taking(type).map(WireClass::codec).toList();
        taken += expected.size();
        if (type.has(Opcodes.ACC_PUBLIC) ? !found.equals(expected) : !found.containsAll(expected)) {
          disagreements.add(name + " " + found + " " + expected);
        }
      }
    }
    assertThat(taken).isGreaterThan(200);
    assertThat(disagreements).isEmpty();
  }

  @Test
  void subclassHasTheReferencesOfItsJdkPart() {
    assertThat(referencesOf("Plain").repeated()).isEmpty();
    assertThat(referencesOf("Sorted").first()).isEqualTo(Layout.Part.COMPARATOR);
    assertThat(referencesOf("Sorted").repeated())
        .containsExactly(Layout.Part.KEY, Layout.Part.VALUE);
    assertThat(referencesOf("Parsing").others())
        .map(Type::getClassName)
        .containsExactly("java.lang.Throwable", "java.lang.String", "java.lang.Integer");
  }

  private CodecTable.References referencesOf(String name) {
    return table.referencesOf(WireClass.listed(Type.getObjectType(name)));
  }
}
