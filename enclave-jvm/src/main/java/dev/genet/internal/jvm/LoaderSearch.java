package dev.genet.internal.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.config.Mount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Where one enclave's loader looks for code under Gramine, beyond the usual places that no
 * configuration may mount. They depend on where Gramine was installed, and on the libraries.
 */
final class LoaderSearch {
  /** The loader's cache and default folders, as they are compiled into it. */
  private static final Pattern BUILT_IN =
      Pattern.compile("(?<=\0)/[!-~]+/(ld\\.so\\.cache)?(?=\0)");

  private static final Pattern LOADED = Pattern.compile("glibc-hwcaps|gconv|.*\\.so(\\..*)?");

  private final List<Path> places = new ArrayList<>();

  LoaderSearch(Path loader, List<Path> libraries) throws IOException {
    BUILT_IN
        .matcher(Files.readString(loader, ISO_8859_1))
        .results()
        .map(MatchResult::group)
        .forEach(place -> places.add(Path.of(place)));
    for (Path library : libraries) {
      NativeLibraries.searchPathOf(library).stream()
          .filter(folder -> !folder.matches("\\$\\{?ORIGIN.*"))
          .forEach(folder -> places.add(Path.of(GramineManifest.insideOf(Path.of(folder)))));
    }
  }

  void refuseCovering(Mount mount) {
    Path inside = Path.of(GramineManifest.insideOf(mount.path()));
    for (Path place : places) {
      if (place.startsWith(inside)
          || (inside.startsWith(place)
              && LOADED.matcher(inside.getName(place.getNameCount()).toString()).matches())) {
        throw new BadInputException(
            "<Mount>" + mount.spelling() + "</Mount>",
            "would let the host choose the enclave's code, since its loader reads "
                + place
                + ". Mount only the folder that has the data. [GEN122]");
      }
    }
  }
}
