package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Slice;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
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
              + "|java/nio/file/Files\\.(new|read|write|lines|copy|list|walk).*|java/nio/channels/FileChannel\\.open");
  private static final Pattern OPENS_SOCKET =
      Pattern.compile(
          "java/net/(Server|Datagram|Multicast)?Socket\\.<init>|java/net/http/HttpClient\\.send.*"
              + "|java/nio/channels/\\w*(Socket|Datagram)Channel\\.open|java/sql/DriverManager\\.getConnection");
  private static final Pattern FINDS_FUNCTIONS =
      Pattern.compile("java/lang/foreign/SymbolLookup\\.(library|loader)Lookup");
  private static final Set<String> STARTS_PROGRAM =
      Set.of("java/lang/Runtime.exec", "java/lang/ProcessBuilder.start");

  private final Configuration configuration;
  private final Diagnostics diagnostics;

  private SurroundingsCheck(Configuration configuration, Diagnostics diagnostics) {
    this.configuration = configuration;
    this.diagnostics = diagnostics;
  }

  public static void run(Configuration configuration, Slice enclave, Diagnostics diagnostics) {
    SurroundingsCheck check = new SurroundingsCheck(configuration, diagnostics);
    enclave
        .sites(AbstractInsnNode.class, configuration::isApplication)
        .forEach(check::checkInstruction);
    check.checkNativeMethods(enclave);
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
    } else if (OPENS_SOCKET.matcher(callee).matches()) {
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
          diagnostics.warn(
              site,
              "reads properties or variables whose names the build does not know. The host passes only those in <Setting> rules. [GEN309]");
        }
      }
    }
  }

  private void checkSetting(Site site, String name) {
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

  private void checkNativeMethods(Slice enclave) {
    StringBuilder libraries = new StringBuilder();
    for (Path library : configuration.nativeLibraries().values()) {
      try {
        libraries.append(Files.readString(library, StandardCharsets.ISO_8859_1));
      } catch (IOException e) {
        throw TextFiles.unreadable(library, e);
      }
    }
    for (MethodInfo method : enclave.reached()) {
      if (method.has(Opcodes.ACC_NATIVE) && !mayImplement(libraries, method)) {
        diagnostics.warn(
            method,
            "is native, and no <NativeLibrary> implements it. Add the library, or a <Resource> if its JAR unpacks one itself. [GEN310]");
      }
    }
  }

  /** Looks for the symbol's name, or for a library that registers the method when it is loaded. */
  private static boolean mayImplement(StringBuilder libraries, MethodInfo method) {
    String symbol = "Java_" + mangle(method.owner().name()) + "_" + mangle(method.name());
    return libraries.indexOf(symbol + "\0") >= 0
        || libraries.indexOf(symbol + "__") >= 0
        || (libraries.indexOf("JNI_OnLoad") >= 0 && libraries.indexOf(method.name() + "\0") >= 0);
  }

  private static String mangle(String name) {
    return Pattern.compile("[^A-Za-z0-9]")
        .matcher(name)
        .replaceAll(
            special ->
                switch (special.group()) {
                  case "/" -> "_";
                  case "_" -> "_1";
                  default -> "_0%04x".formatted((int) special.group().charAt(0));
                });
  }
}
