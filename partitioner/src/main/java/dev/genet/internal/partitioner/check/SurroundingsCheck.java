package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.partitioner.reach.NativeStrings;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.wire.DefaultKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Warns where the enclave's code expects something of its process that it does not have. */
public final class SurroundingsCheck {
  private static final Set<String> SETTING_READERS =
      Set.of(
          "java/lang/System.getProperty",
          "java/lang/System.getenv",
          "java/lang/System.getProperties",
          "java/lang/Integer.getInteger",
          "java/lang/Long.getLong",
          "java/lang/Boolean.getBoolean");

  /** The same on every JVM that can run an enclave. */
  private static final Set<String> UNIVERSAL =
      Set.of("line.separator", "file.separator", "path.separator");

  private static final Pattern USES_FILES =
      Pattern.compile(
          "java/io/(File(InputStream|OutputStream|Reader|Writer)|RandomAccessFile)\\.<init>"
              + "|java/nio/file/Files\\.(new|read|write|lines|copy|list|walk|exists).*|java/nio/channels/FileChannel\\.open");
  private static final Pattern OPENS_SOCKET =
      Pattern.compile(
          "java/net/(Server|Datagram|Multicast)?Socket\\.<init>|java/net/http/HttpClient\\.send.*"
              + "|java/nio/channels/\\w*(Socket|Datagram)Channel\\.open");
  private static final Pattern FINDS_FUNCTIONS =
      Pattern.compile("java/lang/foreign/SymbolLookup\\.(library|loader)Lookup");
  private static final Set<String> STARTS_PROGRAM =
      Set.of("java/lang/Runtime.exec", "java/lang/ProcessBuilder.start");

  private final Configuration configuration;
  private final Diagnostics diagnostics;
  private final Set<String> settingsRead = new HashSet<>();
  private final List<Site> readsOfUnknownSettings = new ArrayList<>();

  private SurroundingsCheck(Configuration configuration, Diagnostics diagnostics) {
    this.configuration = configuration;
    this.diagnostics = diagnostics;
  }

  public static void run(
      ClassPath classPath, Configuration configuration, Slice enclave, Diagnostics diagnostics) {
    SurroundingsCheck check = new SurroundingsCheck(configuration, diagnostics);
    enclave
        .sites(AbstractInsnNode.class, configuration::isApplication)
        .forEach(check::checkInstruction);
    check.checkUnknownSettings();
    check.checkNativeMethods(enclave, classPath);
  }

  private void checkInstruction(Site site) {
    if (site.instruction() instanceof FieldInsnNode field
        && field.owner.equals("java/lang/System")
        && field.name.equals("in")) {
      diagnostics.warn(
          site,
          "reads System.in, which is empty in the enclave. Read it on the host and pass the data. [GEN307]");
    }
    if (!(site.instruction() instanceof MethodInsnNode call)) {
      return;
    }
    String callee = call.owner + "." + call.name;
    if (callee.equals("java/lang/System.exit")) {
      diagnostics.warn(
          site,
          "calls System.exit, which ends only the enclave. Throw an exception, and exit on the host. [GEN307]");
    } else if (OPENS_SOCKET.matcher(callee).matches()
        || (callee.equals("java/sql/DriverManager.getConnection") && !isEmbedded(site))) {
      diagnostics.warn(
          site,
          "opens a socket, which the jail denies. Use the network on the host, and pass the data. [GEN307]");
    } else if (STARTS_PROGRAM.contains(callee)) {
      diagnostics.warn(
          site, "starts a program, which the jail denies. Start it on the host. [GEN307]");
    } else if (FINDS_FUNCTIONS.matcher(callee).matches()
        && configuration.nativeLibraries().isEmpty()) {
      diagnostics.warn(
          site,
          "looks for foreign functions, which are native code, and there is no <NativeLibrary>. Add the library, unless the C library has them. [GEN310]");
    } else if (USES_FILES.matcher(callee).matches()
        && configuration.confinement().mounts().isEmpty()) {
      diagnostics.warn(
          site,
          "uses a file, and there is no <Mount>. Add one, unless the file is temporary. [GEN308]");
    } else if (SETTING_READERS.contains(callee)) {
      List<AbstractInsnNode> names = call.desc.startsWith("()") ? List.of(call) : site.argument(0);
      for (AbstractInsnNode name : names) {
        if (name instanceof LdcInsnNode constant) {
          checkSetting(site, constant.cst.toString());
        } else {
          readsOfUnknownSettings.add(site);
        }
      }
    }
  }

  /** The URL of an embedded database has no host. */
  private static boolean isEmbedded(Site connection) {
    List<String> urls =
        Instructions.textsIn(connection.method().instructions(AbstractInsnNode.class))
            .filter(text -> text.startsWith("jdbc:"))
            .toList();
    return !urls.isEmpty()
        && urls.stream().noneMatch(url -> url.contains("//") || url.contains("@"));
  }

  /** A rule for a name that no code spells out is the user's answer to this warning. */
  private void checkUnknownSettings() {
    if (configuration.settings().stream()
        .allMatch(name -> settingsRead.contains(name) || isDefault(name))) {
      for (Site site : readsOfUnknownSettings) {
        diagnostics.warn(
            site,
            "reads properties or variables whose names the build does not know. Add a <Setting> for each that the host should pass. [GEN309]");
      }
    }
  }

  private static boolean isDefault(String setting) {
    return Stream.of(DefaultKind.values()).anyMatch(kind -> kind.isFollowed(List.of(setting)));
  }

  private void checkSetting(Site site, String name) {
    settingsRead.add(name);
    if (!configuration.settings().contains(name) && !UNIVERSAL.contains(name)) {
      diagnostics.warn(
          site,
          "reads "
              + name
              + ", which the host does not pass to the enclave. To pass it, add <Setting>"
              + name
              + "</Setting>. [GEN309]");
    }
  }

  private void checkNativeMethods(Slice enclave, ClassPath classPath) {
    List<MethodInfo> natives =
        enclave.reached().stream().filter(method -> method.has(Opcodes.ACC_NATIVE)).toList();
    if (natives.isEmpty()) {
      return;
    }
    List<NativeStrings> libraries =
        Stream.concat(
                configuration.nativeLibraries().values().stream().map(NativeStrings::read),
                KeptCode.librariesAmong(enclave.resources().keySet(), classPath).stream())
            .map(NativeStrings::new)
            .toList();
    Set<Container> supplied = new HashSet<>();
    List<MethodInfo> lacking = new ArrayList<>();
    for (MethodInfo method : natives) {
      if (libraries.stream().anyMatch(library -> library.mayImplement(method))) {
        supplied.add(method.owner().container());
      } else {
        lacking.add(method);
      }
    }
    for (MethodInfo method : lacking) {
      // A library declares methods for other platforms too, and no rule would supply those.
      if (configuration.isApplication(method.owner())
          || !supplied.contains(method.owner().container())) {
        diagnostics.warn(
            method,
            "is native, and no <NativeLibrary> implements it. Add the library, or the JAR that has it for this platform. [GEN310]");
      }
    }
  }
}
