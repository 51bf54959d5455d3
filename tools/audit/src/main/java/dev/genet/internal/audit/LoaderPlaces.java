package dev.genet.internal.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.fornwall.jelf.ElfDynamicSection;
import net.fornwall.jelf.ElfFile;

/** The files and folders from which the C library takes code, or the names of code. */
record LoaderPlaces(List<Path> places) {
  static final LoaderPlaces USUAL = new LoaderPlaces(usual());

  private static final String LOADER = GramineManifest.FOLDER + "lib/ld-linux-x86-64.so.2";
  private static final int RPATH = 15;
  private static final int RUNPATH = 29;

  /** Those that Gramine's loader and the folder's libraries name. */
  static LoaderPlaces namedIn(Path folder, Iterable<String> files) throws IOException {
    List<String> named = new ArrayList<>();
    Arrays.stream(Files.readString(folder.resolve(LOADER), ISO_8859_1).split("\0", -1))
        .filter(text -> text.matches("/\\p{Graph}+/(ld\\.so\\.cache)?"))
        .forEach(named::add);
    for (String file : files) {
      if (file.matches("runtime/(native/.*|.*\\.so(\\.[^/]*)?)")) {
        named.addAll(searchedBy(ElfFile.from(Files.readAllBytes(folder.resolve(file)))));
      }
    }
    return new LoaderPlaces(
        named.stream()
            .filter(place -> !place.startsWith("$ORIGIN") && !place.startsWith("${ORIGIN}"))
            .map(place -> OrderedMount.WORKING_FOLDER.resolve(place).normalize())
            .toList());
  }

  Stream<String> problemsWith(OrderedMount mount) {
    Path inside = mount.inside();
    return places.stream()
        .filter(place -> place.startsWith(inside) || isLoadedFrom(place, inside))
        .limit(1)
        .map(
            place ->
                "The mount %s lets the host choose code that the loader takes from %s."
                    .formatted(mount.spelling(), place));
  }

  private static boolean isLoadedFrom(Path place, Path path) {
    return path.startsWith(place)
        && place
            .relativize(path)
            .toString()
            .matches("(glibc-hwcaps|gconv|[^/]*\\.so(\\.[^/]*)?)(/.*)?");
  }

  private static List<String> searchedBy(ElfFile library) {
    ElfDynamicSection dynamic = library.getDynamicSection();
    return dynamic == null
        ? List.of()
        : dynamic.entries.stream()
            .filter(entry -> entry.d_tag == RPATH || entry.d_tag == RUNPATH)
            .map(entry -> library.getDynamicStringTable().get((int) entry.d_val_or_ptr))
            .flatMap(path -> Arrays.stream(path.split(":", -1)))
            .toList();
  }

  private static List<Path> usual() {
    List<String> places =
        new ArrayList<>(List.of("/etc/ld.so.preload", "/etc/ld.so.cache", "/etc/nsswitch.conf"));
    for (String folder : List.of("lib", "lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu")) {
      Stream.of("/", "/usr/", "/usr/local/").forEach(prefix -> places.add(prefix + folder));
    }
    return places.stream().map(Path::of).toList();
  }
}
