package dev.genet.internal.partitioner.infer;

import com.google.common.base.Suppliers;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.partitioner.reach.Guesses;
import dev.genet.internal.partitioner.reach.Outline;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Finds the classes, members and resources that a name, or the outline of one, may stand for. */
final class ComputedNames {
  /** An outline that more fit says too little to be worth the code. */
  private static final int MOST = 1000;

  private static final Pattern COMMON_EXTENSION = Pattern.compile("\\.(\\w{0,4}|class|properties)");

  private final Guesses keeper;
  private final ClassPath classPath;
  private final Supplier<NavigableSet<String>> classNames;
  private final Supplier<NavigableSet<String>> resourcePaths;

  ComputedNames(Guesses keeper) {
    this.keeper = keeper;
    classPath = keeper.program.classPath();
    classNames =
        Suppliers.memoize(() -> new TreeSet<>(keeper.program.classPath().classes().keySet()));
    resourcePaths =
        Suppliers.memoize(() -> new TreeSet<>(keeper.program.classPath().resources().keySet()));
  }

  @Nullable ClassInfo classNamed(String name) {
    return keeper.program.containerOf(name.replace('.', '/')) == null ? null : keeper.find(name);
  }

  /**
   * Without a prefix, the computed part is taken to be the name of a class that is kept, as in
   * {@code type.getName() + "Impl"}.
   */
  List<ClassInfo> classesThatFit(Outline given) {
    Outline outline = given.replace(".", "/");
    Stream<String> names =
        outline.prefix().isEmpty()
            ? afterKeptClasses(outline.suffix())
            : fitting(outline, classNames.get()).stream();
    return names.flatMap(name -> Stream.ofNullable(classNamed(name))).toList();
  }

  /** {@code asker} is the code that has the name, which may count from its package. */
  List<String> resourcesThatFit(Outline outline, ClassInfo asker) {
    if (outline.prefix().replace("/", "").isEmpty()) {
      return Stream.concat(
              afterKeptClasses(outline.suffix()).filter(resourcePaths.get()::contains),
              withExtension(outline.suffix(), asker).stream())
          .toList();
    }
    return pathsOf(outline.prefix(), asker)
        .flatMap(
            prefix -> fitting(new Outline(prefix, outline.suffix()), resourcePaths.get()).stream())
        .toList();
  }

  /** A common extension says little of other JARs' files. */
  private List<String> withExtension(String suffix, ClassInfo asker) {
    Set<String> paths =
        COMMON_EXTENSION.matcher(suffix).matches()
            ? asker.container().files()
            : classPath.resources().keySet();
    List<String> found =
        paths.stream().filter(path -> suffix.contains(".") && path.endsWith(suffix)).toList();
    return found.size() > MOST ? List.of() : found;
  }

  List<Item> membersThatFit(Outline outline, Type holder, boolean methods) {
    return Stream.ofNullable(
            holder.getSort() == Type.OBJECT && !outline.saysNothing()
                ? classNamed(holder.getInternalName())
                : null)
        .flatMap(type -> type.supertypes().stream())
        .filter(owner -> !owner.isPlatform())
        .<Item>flatMap(
            owner ->
                methods
                    ? owner.methods().stream()
                        .filter(
                            method -> !method.name().startsWith("<") && outline.fits(method.name()))
                    : owner.fields().stream().filter(field -> outline.fits(field.name())))
        .toList();
  }

  static Stream<String> pathsOf(String name, ClassInfo asker) {
    return name.startsWith("/")
        ? Stream.of(name.substring(1))
        : Stream.of(name, asker.packageName() + "/" + name);
  }

  private Stream<String> afterKeptClasses(String suffix) {
    return suffix.matches("[\\w$.]{2,}")
        ? keeper.solver.kept().stream()
            .filter(ClassInfo.class::isInstance)
            .map(type -> type.owner().name() + suffix)
        : Stream.empty();
  }

  /** Those in the prefix's own folder, or else those below it. */
  private static List<String> fitting(Outline outline, NavigableSet<String> all) {
    String prefix = outline.prefix();
    List<String> below =
        all.subSet(prefix, prefix + Character.MAX_VALUE).stream().filter(outline::fits).toList();
    List<String> beside =
        below.stream()
            .filter(
                name ->
                    name.lastIndexOf('/', name.length() - outline.suffix().length() - 1)
                        < prefix.length())
            .toList();
    List<String> found = beside.isEmpty() ? below : beside;
    return found.size() > MOST ? List.of() : found;
  }
}
