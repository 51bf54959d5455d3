package dev.genet.system.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Checks soundness by machine: what a program runs on the stock JVM must have its code in
 * enclave.jar.
 */
public final class ExecutedMethods {
  private static final Pattern ON_PURPOSE =
      Pattern.compile(
          String.join(
              "|",
              // Generated at run time.
              "\\+0x|/\\$Proxy|Generated\\w*Accessor|\\$Species_|^die/verwandlung/",
              // HotSpot adds these methods as it loads an event's class.
              "^jdk/internal/event/\\w+Event\\.(isEnabled|shouldCommit)",
              // The enclave's loader has no class path to search.
              "^jdk/internal/loader/URLClassPath\\$"));

  private ExecutedMethods() {}

  public static Map<String, ClassNode> classesOf(App app) throws IOException {
    Map<String, ClassNode> classes = new HashMap<>();
    try (ZipFile jar = new ZipFile(app.output.resolve("enclave.jar").toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          ClassNode node = new ClassNode();
          new ClassReader(jar.getInputStream(entry)).accept(node, ClassReader.SKIP_DEBUG);
          classes.put(node.name, node);
        }
      }
    }
    return classes;
  }

  /**
   * The methods that the plain program runs, and that the enclave lacks for no reason known here.
   */
  static List<String> lostIn(App app, String... arguments) throws IOException {
    Map<String, ClassNode> kept = classesOf(app);
    // The JVM starts, and loads the host's classes, in ways that the enclave's does not.
    Set<String> ofAnyHost = touchedBy(app, "nothing");
    Set<String> executed = touchedBy(app, arguments);
    executed.removeAll(ofAnyHost);
    assertThat(executed).hasSizeGreaterThan(100);
    return executed.stream()
        .filter(method -> !hasCode(kept, method) && !ON_PURPOSE.matcher(method).find())
        .toList();
  }

  private static boolean hasCode(Map<String, ClassNode> kept, String method) {
    ClassNode owner = kept.get(method.substring(0, method.lastIndexOf('.')));
    String signature = method.substring(method.lastIndexOf('.') + 1).replace(":", "");
    return owner != null
        && owner.methods.stream()
            .filter(candidate -> signature.equals(candidate.name + candidate.desc))
            .anyMatch(
                found ->
                    !(found.instructions.size() == 3
                        && found.instructions.get(1) instanceof MethodInsnNode call
                        && call.desc.endsWith("Error;")));
  }

  /**
   * HotSpot also logs what its compilers only look at, so all is interpreted but the innermost
   * loops of cryptography, which would take minutes.
   */
  private static Set<String> touchedBy(App app, String... arguments) {
    List<String> options =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:-Inline",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=compileonly,java.math.BigInteger::implMulAdd",
            "-XX:CompileCommand=compileonly,java.math.BigInteger::implSquareToLen",
            "-XX:CompileCommand=compileonly,java.math.BigInteger::implMultiplyToLen",
            "-XX:CompileCommand=compileonly,sun.security.provider.*::implCompress0",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+LogTouchedMethods",
            "-XX:+PrintTouchedMethodsAtExit");
    app.jvmOptions.addAll(options);
    String output = app.plain(arguments).succeeded();
    app.jvmOptions.removeAll(options);
    return output
        .lines()
        .dropWhile(line -> !line.startsWith("# Method::print_touched_methods"))
        .skip(1)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
