package dev.genet.internal.audit;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.bcel.classfile.ClassFormatException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * How the classes of enclave.jar relate to those of the original class path.
 *
 * @param identical how many methods have the original's instructions
 * @param woven how many have them with tracking code between
 * @param guarded those that have them but for Genet's guards of reflection
 * @param guardedDefaults the same, for guards of the default locale and of assertions
 * @param trapped those whose code was replaced by a trap
 * @param generated what {@link GeneratedClasses} checks, and the stand-ins for callbacks and for a
 *     framework's classes and methods
 * @param problems all else
 */
public record Comparison(
    long identical,
    long woven,
    List<String> guarded,
    List<String> guardedDefaults,
    List<String> trapped,
    List<String> generated,
    List<String> problems) {
  static Comparison of(Enclave enclave, List<Path> classPath, @Nullable Path enclavesJdk) {
    long identical = 0;
    long woven = 0;
    List<String> guarded = new ArrayList<>();
    List<String> guardedDefaults = new ArrayList<>();
    List<String> trapped = new ArrayList<>();
    List<String> generated = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    Map<String, ClassFile> found = new HashMap<>();
    try (URLClassLoader originals = loaderOf(classPath)) {
      problems.addAll(foreignJars(enclave, classPath));
      Integrations integrations = new Integrations(enclave);
      for (ClassFile type : enclave.programClasses().toList()) {
        if (GeneratedClasses.isGenerated(type.name())) {
          generated.add(type.name());
          continue;
        }
        ClassFile own = integrations.originalOf(type.name());
        ClassFile original = own != null ? own : read(originals, type.name(), enclave.release);
        if (integrations.replaces(type.name())) {
          generated.add(type.name());
        }
        if (original == null) {
          if (isStandIn(enclave, type)) {
            generated.add(type.name());
          } else {
            problems.add(type.name() + " is not on the class path.");
          }
          continue;
        }
        found.put(type.name(), original);
        problems.addAll(
            changedDeclarations(
                type,
                original,
                enclave.boundary.sharedStatics(),
                member -> member.isMethod() && integrations.replaces(member, type.codeOf(member))));
        for (Member method : type.methods.keySet().stream().filter(original::declares).toList()) {
          Listing code = type.codeOf(method);
          if (code.guardsDefaults()) {
            guardedDefaults.add(method.toString());
          }
          if (code.isTrap()) {
            trapped.add(method.toString());
          } else if (code.text().equals(original.codeOf(method).text())) {
            identical++;
          } else if (type.isWoven() && Lockstep.isWovenFrom(code, original.codeOf(method))) {
            woven++;
            if (code.guardsReflection()) {
              guarded.add(method.toString());
            }
          } else if (code.textWithoutGuards(original.codeOf(method).variables())
                  .equals(original.codeOf(method).text())
              && Lockstep.isWovenFrom(code, original.codeOf(method))) {
            if (code.guardsReflection()) {
              guarded.add(method.toString());
            }
          } else if (integrations.replaces(method, code)
              || EmptiedInitializers.include(enclave, type, method)) {
            generated.add(method.toString());
          } else {
            problems.add(method + " differs from the original.");
          }
        }
      }
    } catch (IOException | ClassFormatException e) {
      throw new AuditException(
          "The class path cannot be read (" + e + "). Give the one that was partitioned. [GEN803]");
    }

    problems.addAll(LostOverrides.problemsOf(enclave, found, enclavesJdk));
    return new Comparison(identical, woven, guarded, guardedDefaults, trapped, generated, problems);
  }

  /** A JAR that is kept whole must be one of the class path. */
  private static List<String> foreignJars(Enclave enclave, List<Path> classPath)
      throws IOException {
    Map<String, String> whole = new TreeMap<>(enclave.verdict.runtime());
    whole.keySet().removeIf(name -> !name.startsWith("runtime/whole/"));
    for (Path path : classPath) {
      if (!whole.isEmpty() && Files.isRegularFile(path)) {
        whole.values().removeAll(List.of(Sha256.of(path)));
      }
    }
    return whole.keySet().stream().map(name -> name + " is not on the class path.").toList();
  }

  /**
   * A shared static, given as {@code Class#field}, is never final in the enclave. A method that an
   * integration replaces is never abstract.
   */
  static List<String> changedDeclarations(
      ClassFile type,
      ClassFile original,
      List<String> sharedStatics,
      Predicate<Member> isReplaced) {
    List<String> changes = new ArrayList<>();
    if (!type.directSupertypes().toList().equals(original.directSupertypes().toList())) {
      changes.add(type.name() + " has other supertypes than the original.");
    }
    Member initializer = new Member(type.name(), "<clinit>", "()V");
    if (original.declares(initializer) && !type.declares(initializer)) {
      changes.add(type.name() + " lacks the original's static initializer.");
    }
    for (Member member :
        Stream.concat(type.fields.keySet().stream(), type.methods.keySet().stream()).toList()) {
      // Genet pins the serial version of a class whose members it removed.
      boolean same =
          original.declares(member)
              ? original.detailsOf(member).equals(type.detailsOf(member))
                  || (sharedStatics.contains(type.name() + '#' + member.name())
                      && original.isWithoutFinalIn(type, member))
                  || isReplaced.test(member)
              : member.isMethod()
                  ? isTrackersOverride(type, member)
                      || Forwarders.isOne(type, member)
                      || ExpectedInvoker.isAccessor(member)
                  : member.name().equals("serialVersionUID");
      if (!same) {
        changes.add(
            member
                + (member.isMethod()
                    ? " is not declared so in the original."
                    : " differs from the original."));
      }
    }
    return changes;
  }

  private static boolean isTrackersOverride(ClassFile type, Member method) {
    return type.isWoven()
        && type.name().equals("java.lang.ref.WeakReference")
        && method.name().equals("get")
        && type.codeOf(method)
            .onlyForwardsTo("invokespecial java.lang.ref.Reference.get()Ljava/lang/Object;");
  }

  private static boolean isStandIn(Enclave enclave, ClassFile type) {
    return enclave.boundary.queuesCallbacks()
        && enclave.boundary.callbackTypes().stream()
            .anyMatch(
                callback ->
                    type.name()
                        .matches(
                            "(genet\\.callback\\.)?" + Pattern.quote(callback + "$GenetCallback")));
  }

  /**
   * The loader only finds the JARs. Of a multi-release one it would pick the version for the Java
   * that this tool runs on, and miss a class that only a later version has.
   */
  private static @Nullable ClassFile read(URLClassLoader originals, String name, int release)
      throws IOException {
    String file = name.replace('.', '/') + ".class";
    for (String sought : List.of(file, JarFile.MANIFEST_NAME)) {
      for (Enumeration<URL> all = originals.findResources(sought); all.hasMoreElements(); ) {
        URL found = all.nextElement();
        ClassFile type = null;
        if (found.openConnection() instanceof JarURLConnection entry) {
          type = readFromJar(entry.getJarFileURL(), file, release);
        } else if (sought.equals(file)) {
          type = ClassFile.parse(IOUtils.toByteArray(found));
        }
        if (type != null) {
          return type;
        }
      }
    }
    return null;
  }

  private static @Nullable ClassFile readFromJar(URL location, String file, int release)
      throws IOException {
    Runtime.Version version = Runtime.Version.parse(Integer.toString(release));
    try (JarFile jar = new JarFile(FileUtils.toFile(location), false, ZipFile.OPEN_READ, version)) {
      JarEntry entry = jar.getJarEntry(file);
      return entry == null ? null : ClassFile.parse(jar.getInputStream(entry).readAllBytes());
    }
  }

  private static URLClassLoader loaderOf(List<Path> classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path path : classPath) {
      if (!Files.exists(path)) {
        throw new AuditException(
            path + " does not exist. Give the class path that was partitioned. [GEN803]");
      }
      urls.add(path.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), null);
  }
}
