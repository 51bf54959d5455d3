package dev.genet.system.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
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
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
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
              "[+/]0x|/\\$Proxy|Generated\\w*Accessor|\\$Species_|^die/verwandlung/",
              // HotSpot compiles an adapter for each signature with which these are called.
              "^java/lang/invoke/MethodHandle\\.(invokeBasic|linkTo)",
              // HotSpot adds these methods as it loads an event's class.
              "^jdk/internal/event/\\w+Event\\.(isEnabled|shouldCommit)",
              // The enclave has a finder of loggers and a root handler that lead to the host.
              "^java/util/logging/(ConsoleHandler\\.|StreamHandler\\.<init>:\\(Ljava/util/logging/Level;)",
              "^jdk/internal/logger/LoggerFinderLoader\\.loadDefaultImplementation",
              // The enclave's loader has no class path to search.
              "^jdk/internal/loader/URLClassPath\\$",
              "^java/lang/Package\\.isSealed"));

  private static final Pattern COMPILED =
      Pattern.compile("<(?:task_queued|nmethod) [^>]*method='(\\S+) (\\S+) (\\S+)'");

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
    // HotSpot also compiles a lambda's body when it links to it. One that did run would meet its
    // trap.
    executed.removeAll(bodiesOfLambdas(kept));
    return executed.stream()
        .filter(method -> !hasCode(kept, method) && !ON_PURPOSE.matcher(method).find())
        .toList();
  }

  private static Set<String> bodiesOfLambdas(Map<String, ClassNode> kept) {
    return kept.values().stream()
        .flatMap(type -> type.methods.stream())
        .flatMap(method -> Arrays.stream(method.instructions.toArray()))
        .filter(InvokeDynamicInsnNode.class::isInstance)
        .flatMap(call -> Arrays.stream(((InvokeDynamicInsnNode) call).bsmArgs))
        .filter(Handle.class::isInstance)
        .map(Handle.class::cast)
        .map(body -> body.getOwner() + "." + body.getName() + ":" + body.getDesc())
        .collect(Collectors.toSet());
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

  /** HotSpot logs each method that it compiles, and is told to compile each one before it runs. */
  private static Set<String> touchedBy(App app, String... arguments) throws IOException {
    Path log = app.folder.resolve("compiled.log");
    List<String> options =
        List.of(
            "-Xcomp",
            "-XX:TieredStopAtLevel=1",
            "-XX:-Inline",
            "-XX:-DontCompileHugeMethods",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-DisplayVMOutput",
            "-XX:+LogCompilation",
            "-XX:LogFile=" + log);
    app.jvmOptions.addAll(options);
    app.plain(arguments).succeeded();
    app.jvmOptions.removeAll(options);
    return COMPILED
        .matcher(Files.readString(log, ISO_8859_1))
        .results()
        .map(
            found -> found.group(1).replace('.', '/') + "." + found.group(2) + ":" + found.group(3))
        .map(method -> method.replace("&lt;", "<").replace("&gt;", ">"))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
