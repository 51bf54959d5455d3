package dev.genet.internal.partitioner.reach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.internal.model.code.ClassInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;

/** Log4j 1 makes the classes that its configuration names, and inspects them as beans. */
final class Log4jPlugin implements Plugin {
  private static final Pattern CLASS_NAME =
      Pattern.compile(
          "(?m)(?:^[ \\t]*log4j\\.[^\\s=:]+[ \\t=:]+|\\bclass\\s*=\\s*[\"'])([\\w.$]+)");

  private final Solver solver;
  private final Set<String> done = new HashSet<>();

  Log4jPlugin(Solver solver) {
    this.solver = solver;
  }

  @Override
  public void onQuiet() {
    for (String path : List.of("log4j.properties", "log4j.xml")) {
      Reason packed = solver.resources.get(path);
      if (packed != null && done.add(path)) {
        byte[] text =
            Objects.requireNonNull(solver.program.classPath().resources().get(path))
                .get(0)
                .read(path);
        CLASS_NAME
            .matcher(new String(text, ISO_8859_1))
            .results()
            .map(name -> solver.program.find(name.group(1).replace('.', '/')))
            .filter(Objects::nonNull)
            .forEach(type -> configure(type, new Reason(Reason.Kind.REFLECTION, packed.by())));
      }
    }
  }

  private void configure(ClassInfo type, Reason reason) {
    solver.keep(type, reason);
    type.supertypes().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.methods().stream())
        .filter(method -> method.has(Opcodes.ACC_PUBLIC))
        .filter(
            method ->
                !method.isConstructor()
                    || (method.owner() == type && method.descriptor().equals("()V")))
        .forEach(method -> solver.use(method, reason));
  }
}
