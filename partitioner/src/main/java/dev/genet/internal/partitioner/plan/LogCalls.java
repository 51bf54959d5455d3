package dev.genet.internal.partitioner.plan;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Logging;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Reads from the enclave's calls of logging APIs what its runtime must know to let records out. */
final class LogCalls {
  private static final List<String> OF_JDK =
      List.of("java.util.logging.", "java.lang.System$Logger", "java.lang.System#getLogger");

  private static final Type STRING = Type.getType(String.class);

  private final Configuration configuration;
  private final List<String> facades;

  private LogCalls(Configuration configuration) {
    this.configuration = configuration;
    facades = configuration.frameworks().logFacades();
  }

  static Logging in(Slice enclave, Configuration configuration) {
    return new LogCalls(configuration).read(enclave);
  }

  private Logging read(Slice enclave) {
    List<Site> calls =
        enclave
            .sites(
                MethodInsnNode.class,
                owner -> !isOfApi(owner.toString()) && !owner.name().startsWith("dev/genet/"))
            .filter(
                site -> isOfApi(ownerAt(site) + "#" + ((MethodInsnNode) site.instruction()).name))
            .toList();
    return new Logging(
        configuration.logLevels(),
        sorted(calls.stream().map(LogCalls::ownerAt).filter(type -> type.matches(".*Log(ger)?"))),
        facades,
        sorted(
            enclave.classes().stream()
                .filter(this::isApplications)
                .map(type -> type.packageName().replace('/', '.'))),
        configuration.boundary().withholdMessages()
            ? sorted(calls.stream().flatMap(LogCalls::constantsAt))
            : List.of());
  }

  private boolean isOfApi(String name) {
    return OF_JDK.stream().anyMatch(name::startsWith)
        || facades.stream().anyMatch(name::startsWith);
  }

  /** The application's JAR may bundle its libraries, which have other top-level packages. */
  private boolean isApplications(ClassInfo type) {
    return configuration.isApplication(type)
        && (type.container().isFolder()
            || Stream.concat(
                    Stream.ofNullable(configuration.mainClass()),
                    configuration.entryClasses().stream())
                .anyMatch(own -> domainOf(own).equals(domainOf(type))));
  }

  /** Such as {@code com/acme}, or {@code shop} for {@code shop/model}. */
  private static String domainOf(ClassInfo type) {
    return type.packageName()
        .replaceFirst("^((?>(?:\\w{2}|com|org|net|dev|edu|gov)/[^/]+|[^/]+)).*", "$1");
  }

  private static String ownerAt(Site site) {
    return ((MethodInsnNode) site.instruction()).owner.replace('/', '.');
  }

  /** A record's arguments are declared as objects, so these are patterns and names. */
  private static Stream<String> constantsAt(Site site) {
    Type[] parameters = Type.getArgumentTypes(((MethodInsnNode) site.instruction()).desc);
    return IntStream.range(0, parameters.length)
        .filter(at -> parameters[at].equals(STRING) || isOnlyMessage(parameters, at))
        .mapToObj(at -> site.operand(parameters.length - 1 - at))
        .filter(origins -> origins.size() == 1)
        .flatMap(
            origins ->
                origins.get(0) instanceof LdcInsnNode load && load.cst instanceof String text
                    ? Stream.of(text)
                    : Stream.empty());
  }

  /** Some APIs take a message as an object. */
  private static boolean isOnlyMessage(Type[] parameters, int at) {
    return at == 0 && parameters[0].getClassName().equals(Object.class.getName());
  }

  private static List<String> sorted(Stream<String> names) {
    return names.distinct().sorted().toList();
  }
}
