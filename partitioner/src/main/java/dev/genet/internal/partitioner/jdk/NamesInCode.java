package dev.genet.internal.partitioner.jdk;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.partitioner.typeflow.TypeFlow;
import java.io.File;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The JDK finds much of itself by name. So a string in its live code keeps the class, member,
 * bundle, resource, file or native library that it names.
 */
final class NamesInCode implements TypeFlow.Listener {
  private static final String PROPERTIES = ".properties";

  private static final Pattern SIMPLE_NAME = Pattern.compile("[A-Z][a-z]\\w+");
  private static final Pattern CLASS_NAME =
      Pattern.compile("(?:\\[+L)?([a-z]+(?:[./][a-z0-9]+)+[./]\\w[\\w$]*);?");

  /** The JDK's helpers that initialize the class which they are given. */
  private static final Set<String> INITIALIZERS =
      Set.of("ensureClassInitialized", "ensureInitialized");

  final SortedMap<String, Reason> resources = new TreeMap<>();
  final SortedSet<String> homeFiles = new TreeSet<>();

  /** Classes whose strings list all that there is, and ask for nothing. */
  final List<String> tables = new ArrayList<>();

  private final Solver solver;
  private final Algorithms algorithms;
  private final Locales locales;
  private final List<String> localeData;

  /**
   * The files of each bundle, by its full base name, and for locale data by a dot and its simple
   * one.
   */
  private final Multimap<String, String> bundles = ArrayListMultimap.create();

  /** By the module's name, a slash and the file's name, with and without its extension. */
  private final Multimap<String, String> resourcesByName = ArrayListMultimap.create();

  private final Multimap<String, String> homeFilesByName = ArrayListMultimap.create();

  NamesInCode(Solver solver, Algorithms algorithms, Locales locales) {
    this.solver = solver;
    this.algorithms = algorithms;
    this.locales = locales;
    localeData = solver.program.jdk().target().localeDataFolders();
    JdkImage jdk = solver.program.jdk();
    jdk.modules().values().forEach(module -> module.files().forEach(file -> index(module, file)));
    for (String folder : List.of("conf", "lib")) {
      for (File file : FileUtils.listFiles(jdk.home().resolve(folder).toFile(), null, true)) {
        if (file.getName().contains(".") || file.getName().equals("cacerts")) {
          homeFilesByName.put(file.getName(), jdk.home().relativize(file.toPath()).toString());
        }
      }
    }
  }

  @Override
  public void onLive(MethodInfo method, List<AbstractInsnNode> instructions) {
    ClassInfo owner = method.owner();
    Reason reason = new Reason(Cause.NAMED_BY_A_CONSTANT, method);
    Set<String> texts =
        Instructions.textsIn(instructions).collect(Collectors.toCollection(LinkedHashSet::new));
    boolean isTable =
        owner.isSubtypeOf("java/util/ResourceBundle")
            || tables.stream().anyMatch((owner + "#" + method.name())::startsWith);
    for (String text : isTable ? Set.<String>of() : texts) {
      algorithms.onText(text, method);
    }
    algorithms.ask(Implementation.typeOfferedBy(owner.name(), method.name()));
    // Outside its base, the JDK keeps classes in tables and makes them later.
    if (owner.container() instanceof JdkModule module && !module.label().equals("java.base")) {
      Instructions.literalsIn(instructions)
          .map(solver.program::find)
          .filter(
              type ->
                  type != null
                      && type.container() == module
                      && type.has(Opcodes.ACC_PUBLIC)
                      && type != owner)
          .forEach(type -> construct(type, reason));
    }
    if (Instructions.callsIn(instructions).anyMatch(call -> INITIALIZERS.contains(call.name))) {
      Instructions.literalsIn(instructions)
          .map(solver.program::find)
          .filter(Objects::nonNull)
          .forEach(type -> solver.initialize(type, method));
    }
    boolean loadsLibrary =
        Instructions.callsIn(instructions).anyMatch(call -> call.name.equals("loadLibrary"));
    for (String text : texts) {
      String file = text.substring(text.lastIndexOf('/') + 1);
      resourcesByName
          .get(owner.container().label() + '/' + file)
          .forEach(path -> resources.putIfAbsent(path, reason));
      homeFiles.addAll(homeFilesByName.get(loadsLibrary ? "lib" + text + ".so" : file));
    }
    if (!isTable) {
      texts.forEach(text -> keepBundle(text.replace('/', '.'), reason));
      keepMembers(method, texts, reason);
    }
  }

  void keepBundle(String base, Reason reason) {
    for (String file : bundles.get(base)) {
      if (!locales.needs(bundleOf(file))) {
        continue;
      }
      if (file.endsWith(PROPERTIES)) {
        resources.putIfAbsent(file, reason);
      } else {
        construct(solver.program.get(FilenameUtils.removeExtension(file)), reason);
      }
    }
  }

  /** The rule for each bundle of a locale that is left out, by its binary name or its path. */
  Map<String, String> rules() {
    Map<String, String> rules = new HashMap<>();
    for (String file : bundles.values()) {
      if (!locales.needs(bundleOf(file))) {
        rules.put(
            file.endsWith(PROPERTIES)
                ? file
                : FilenameUtils.removeExtension(file).replace('/', '.'),
            Locales.ruleFor(bundleOf(file)));
      }
    }
    return rules;
  }

  private void index(JdkModule module, String file) {
    Locales.Bundle bundle = bundleOf(file);
    boolean isLocaleData = localeData.stream().anyMatch(file::startsWith);
    if (file.endsWith(PROPERTIES)
        || (file.endsWith(".class") && (isLocaleData || !bundle.locale().isEmpty()))) {
      bundles.put(
          isLocaleData ? bundle.base().substring(bundle.base().lastIndexOf('.')) : bundle.base(),
          file);
    }
    if (!file.endsWith(".class") && (bundle.locale().isEmpty() || !file.endsWith(PROPERTIES))) {
      resourcesByName.put(module.label() + '/' + FilenameUtils.getName(file), file);
      resourcesByName.put(module.label() + '/' + FilenameUtils.getBaseName(file), file);
    }
  }

  private static Locales.Bundle bundleOf(String file) {
    return Locales.Bundle.of(FilenameUtils.removeExtension(file).replace('/', '.'));
  }

  /** The members that the strings name, in the method's own class and those that it names. */
  private void keepMembers(MethodInfo method, Set<String> texts, Reason reason) {
    List<AbstractInsnNode> all = method.instructions(AbstractInsnNode.class);
    Set<ReflectionApi.Kind> lookups = EnumSet.noneOf(ReflectionApi.Kind.class);
    Instructions.callsIn(all)
        .flatMap(call -> Stream.ofNullable(ReflectionApi.of(call.owner, call.name, call.desc)))
        .forEach(api -> lookups.add(api.kind()));
    boolean wantsConstructors = lookups.contains(ReflectionApi.Kind.CONSTRUCTOR);
    if (texts.isEmpty() && !wantsConstructors) {
      return;
    }
    Set<ClassInfo> owners = new LinkedHashSet<>(List.of(method.owner()));
    for (String text : texts) {
      ClassInfo named = classNamed(text, method.owner());
      if (named != null) {
        owners.add(named);
        solver.keep(named, reason);
        // With slashes it goes into bytecode that the JDK generates.
        if (!text.contains("/") && !named.isThrowable()) {
          construct(named, reason);
        }
      }
    }
    Instructions.literalsIn(all)
        .map(solver.program::find)
        .filter(Objects::nonNull)
        .forEach(owners::add);
    boolean wantsFields =
        Instructions.callsIn(all)
            .anyMatch(
                call ->
                    ReflectionApi.has(ReflectionApi.Trait.RAW_FIELD_ACCESS, call.owner, call.name));
    if (lookups.contains(ReflectionApi.Kind.METHOD)) {
      List.copyOf(owners).stream()
          .flatMap(owner -> owner.supertypes().stream())
          .flatMap(owner -> owner.methods().stream())
          .filter(named -> named.has(Opcodes.ACC_PUBLIC) && texts.contains(named.name()))
          .forEach(named -> solver.use(named, reason));
    }
    for (ClassInfo owner : owners) {
      owner.methods().stream()
          .filter(
              named ->
                  named.isConstructor()
                      ? wantsConstructors && owner != method.owner()
                      : !wantsFields && texts.contains(named.name()))
          .forEach(named -> solver.use(named, reason));
      owner.fields().stream()
          .filter(named -> texts.contains(named.name()))
          .forEach(named -> solver.use(named, reason));
    }
  }

  /** A class that loads others by name may hold only the simple names of those in its package. */
  private @Nullable ClassInfo classNamed(String text, ClassInfo holder) {
    Matcher name = CLASS_NAME.matcher(text);
    if (name.matches()) {
      return solver.program.find(name.group(1).replace('.', '/'));
    }
    ClassInfo neighbour =
        SIMPLE_NAME.matcher(text).matches()
            ? solver.program.find(holder.packageName() + '/' + text)
            : null;
    return neighbour != null
            && holder.methods().stream()
                .flatMap(method -> method.instructions(MethodInsnNode.class).stream())
                .anyMatch(
                    call ->
                        ReflectionApi.has(ReflectionApi.Trait.INITIALIZES, call.owner, call.name))
        ? neighbour
        : null;
  }

  private void construct(ClassInfo type, Reason reason) {
    solver.keep(type, reason);
    solver.initialize(type, type);
    Stream.ofNullable(type.declared("<init>()V"))
        .filter(any -> !type.isAbstract())
        .forEach(constructor -> solver.use(constructor, reason));
  }
}
