package dev.genet.internal.partitioner.infer;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.genet.internal.jvm.NativeLibraries;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.partitioner.reach.Guesses;
import dev.genet.internal.partitioner.reach.NativeStrings;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Packs the native libraries in JARs that implement the enclave's native methods, and keeps the
 * classes and members that each library names.
 */
public final class NativeCodePlugin implements Plugin {
  /** {@code path} is that of a resource, or else the name of a {@code NativeLibrary}. */
  private record Library(String path, NativeStrings strings, List<String> needed) {}

  private final Solver solver;
  private final Guesses keeper;
  private final Supplier<List<Library>> inJars = Suppliers.memoize(this::loadableInJars);
  private final Supplier<List<Library>> byRule;
  private final Set<Library> followed = new HashSet<>();
  private final SetMultimap<Library, ClassInfo> searched = HashMultimap.create();
  private final Set<MethodInfo> served = new HashSet<>();

  public NativeCodePlugin(Solver solver, Configuration configuration) {
    this.solver = solver;
    keeper = new Guesses(solver, configuration);
    byRule =
        Suppliers.memoize(
            () ->
                configuration.nativeLibraries().entrySet().stream()
                    .map(
                        named ->
                            new Library(
                                named.getKey(),
                                new NativeStrings(NativeStrings.read(named.getValue())),
                                List.of()))
                    .toList());
  }

  @Override
  public void onSettled() {
    List<MethodInfo> natives =
        solver.reached().stream()
            .filter(
                method -> method.has(Opcodes.ACC_NATIVE) && !keeper.isOfFramework(method.owner()))
            .toList();
    for (MethodInfo method : natives) {
      if (!served.add(method)) {
        continue;
      }
      for (Library library : byRule.get()) {
        if (library.strings().mayImplement(method)) {
          keepNamedBy(library, method);
        }
      }
      for (Library library : inJars.get()) {
        if (isFor(library, method)) {
          pack(library, new Reason(Cause.NATIVE_METHOD, method));
          keepNamedBy(library, method);
        }
      }
    }
  }

  /**
   * A name alone is too common to tell that a library registers the method, so it must have the
   * class's too.
   */
  private static boolean isFor(Library library, MethodInfo method) {
    String owner = method.owner().name();
    return library.strings().exports(method)
        || (library.strings().mayImplement(method)
            && library.strings().has(owner.substring(owner.lastIndexOf('/') + 1)));
  }

  /**
   * Its loader unpacks what it links to, and often all else in a folder that is for one platform.
   */
  private void pack(Library library, Reason reason) {
    String folder = FilenameUtils.getPath(library.path());
    for (Library other : inJars.get()) {
      if (other == library
          || library.needed().contains(FilenameUtils.getName(other.path()))
          || (folder.toLowerCase(Locale.ROOT).contains("linux")
              && folder.equals(FilenameUtils.getPath(other.path())))) {
        solver.keepResource(other.path(), reason);
      }
    }
  }

  private void keepNamedBy(Library library, MethodInfo method) {
    Reason reason = new Reason(Cause.NAMED_IN_NATIVE_CODE, null, library.path());
    // It may ask an argument or a receiver for its class, and so need not name that.
    keepMembers(method.owner(), library, reason);
    for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
      Stream.ofNullable(
              parameter.getSort() == Type.OBJECT ? keeper.find(parameter.getInternalName()) : null)
          .forEach(type -> keepMembers(type, library, reason));
    }
    if (followed.add(library)) {
      solver
          .program
          .classNames()
          .filter(library.strings()::has)
          .flatMap(name -> Stream.ofNullable(keeper.find(name)))
          .forEach(type -> keepMembers(type, library, reason));
    }
  }

  private void keepMembers(ClassInfo type, Library library, Reason reason) {
    if (!type.isPlatform() && searched.put(library, type)) {
      keeper.load(type, reason);
      library.strings().membersOf(type).stream()
          .filter(member -> !member.owner().isPlatform())
          .forEach(member -> keeper.use(member, reason));
    }
  }

  private List<Library> loadableInJars() {
    List<Library> libraries = new ArrayList<>();
    solver
        .program
        .classPath()
        .resources()
        .forEach(
            (path, holders) -> {
              if (KeptCode.isSharedLibrary(path)) {
                byte[] bytes = holders.get(0).read(path);
                List<String> needed = NativeLibraries.neededIfLoadable(bytes, solver.program.jdk());
                if (needed != null) {
                  libraries.add(new Library(path, new NativeStrings(bytes), needed));
                }
              }
            });
    return libraries;
  }
}
