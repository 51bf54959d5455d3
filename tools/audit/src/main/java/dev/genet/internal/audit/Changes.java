package dev.genet.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Looks inside the classes and files that two enclaves both have. */
final class Changes {
  /** In bytes. A larger file is compared only by its digest. */
  private static final int LARGEST_TEXT = 4 << 20;

  /** The order in which an auditor reads. */
  private enum Rank {
    LEADS_OUT,
    OF_PROGRAM,
    FILE,
    OF_PLATFORM
  }

  final List<String> changed = new ArrayList<>();
  final List<String> alsoDiffers = new ArrayList<>();

  private final Enclave before;
  private final Enclave after;
  private final Map<Rank, List<Difference.Detail>> details = new EnumMap<>(Rank.class);
  private final Set<Difference.WayOut> waysOut = new LinkedHashSet<>();
  private @Nullable WaysOut ways;

  Changes(Enclave before, Enclave after) {
    this.before = before;
    this.after = after;
    after.classes.forEach(
        (name, now) -> {
          ClassFile earlier = before.classes.get(name);
          if (earlier == null) {
            noteNewClass(now);
          } else if (!after.sharesWith(before, name)) {
            compare(earlier, now);
          }
        });
    compareFiles(before.resources, after.resources, Changes::readResource);
    compareFiles(before.verdict.runtime(), after.verdict.runtime(), Changes::readFile);
    new TreeMap<>(after.digestOfTable)
        .forEach(
            (name, digest) -> {
              if (!digest.equals(before.digestOfTable.get(name))) {
                alsoDiffers.add("Genet's table " + name);
              }
            });
  }

  List<Difference.Detail> details() {
    return details.values().stream().flatMap(List::stream).toList();
  }

  List<Difference.WayOut> waysOut() {
    return waysOut.stream().sorted(Comparator.comparingInt(way -> way.chain().size())).toList();
  }

  /** All its calls are new, so only those count that go straight out. */
  private void noteNewClass(ClassFile type) {
    if (isOfProgram(type)) {
      type.kept()
          .forEach(method -> noteCalls(type, method, type.codeOf(method).withoutTracking(), 1));
    }
  }

  private void compare(ClassFile earlier, ClassFile now) {
    int found = changed.size();
    note(now, now.name(), LineDiff.excerpt(earlier.heading(), now.heading()));
    for (Member method : now.kept().toList()) {
      if (!earlier.hasCodeOf(method)) {
        if (isOfProgram(now)) {
          describe(now, method, List.of(), new CodeDiff(null, now.codeOf(method)));
        }
        continue;
      }
      List<String> heading = LineDiff.excerpt(earlier.headingOf(method), now.headingOf(method));
      if (!heading.isEmpty() || !earlier.codeOf(method).text().equals(now.codeOf(method).text())) {
        changed.add(method.toString());
        describe(now, method, heading, new CodeDiff(earlier.codeOf(method), now.codeOf(method)));
      }
    }
    for (Member field : now.fields.keySet().stream().filter(earlier::declares).toList()) {
      note(now, field.toString(), LineDiff.excerpt(earlier.headingOf(field), now.headingOf(field)));
    }
    boolean hasSameMembers =
        earlier.kept().toList().equals(now.kept().toList())
            && earlier.fields.keySet().equals(now.fields.keySet());
    if (changed.size() == found && hasSameMembers) {
      alsoDiffers.add("the line numbers, traps or other attributes of " + now.name());
    }
  }

  private void note(ClassFile type, String name, List<String> lines) {
    if (!lines.isEmpty()) {
      changed.add(name);
      add(isOfProgram(type) ? Rank.OF_PROGRAM : Rank.OF_PLATFORM, name, lines);
    }
  }

  private void describe(ClassFile type, Member method, List<String> heading, CodeDiff code) {
    Rank rank = Rank.OF_PLATFORM;
    if (isOfProgram(type)) {
      noteCalls(type, method, code.added, Integer.MAX_VALUE);
      rank = ways().from(method) == null ? Rank.OF_PROGRAM : Rank.LEADS_OUT;
    }
    add(
        rank,
        method + " in " + type.parsed.getSourceFileName(),
        Stream.concat(heading.stream(), code.lines.stream()).toList());
  }

  private void noteCalls(ClassFile type, Member method, List<Integer> instructions, int longest) {
    Listing code = type.codeOf(method);
    for (int index : instructions) {
      for (Member called : code.calledAt(index)) {
        WaysOut.Way way = ways().from(called);
        if (way != null && way.chain().size() <= longest) {
          int line = code.sourceLineAt(index);
          waysOut.add(
              new Difference.WayOut(
                  method.toString(),
                  type.parsed.getSourceFileName() + (line == 0 ? "" : ":" + line),
                  way.kind(),
                  way.chain().stream().map(Member::toString).toList()));
        }
      }
    }
  }

  private WaysOut ways() {
    if (ways == null) {
      ways = new WaysOut(after);
    }
    return ways;
  }

  private boolean isOfProgram(ClassFile type) {
    return !type.isGenets() && !after.isJdks(type);
  }

  private interface Reader {
    /** At most one byte more than the largest text. */
    byte[] read(Path folder, String name) throws IOException;
  }

  private void compareFiles(Map<String, String> earlier, Map<String, String> now, Reader reader) {
    now.forEach(
        (name, digest) -> {
          String was = earlier.getOrDefault(name, digest);
          if (!was.equals(digest)) {
            changed.add(name);
            add(
                name.matches("runtime/lib/.*|META-INF/genet/.*") ? Rank.OF_PLATFORM : Rank.FILE,
                name,
                LineDiff.excerpt(
                    linesOf(reader, before, name, was), linesOf(reader, after, name, digest)));
          }
        });
  }

  /** A line keeps its carriage return, so that a change of line ends shows. */
  private static List<String> linesOf(Reader reader, Enclave enclave, String name, String digest) {
    try {
      byte[] bytes = reader.read(enclave.folder, name);
      String text = new String(bytes, UTF_8);
      return bytes.length <= LARGEST_TEXT
              && text.indexOf(0) < 0
              && Arrays.equals(bytes, text.getBytes(UTF_8))
          ? List.of(text.replace("\r", "\\r").split("\n", -1))
          : List.of("not shown as text, SHA-256 " + digest);
    } catch (IOException e) {
      throw new AuditException(
          enclave.folder + " cannot be read (" + e + "). Check its permissions. [GEN401]");
    }
  }

  private static byte[] readResource(Path folder, String name) throws IOException {
    try (ZipFile jar = new ZipFile(folder.resolve("enclave.jar").toFile())) {
      return jar.getInputStream(jar.getEntry(name)).readNBytes(LARGEST_TEXT + 1);
    }
  }

  private static byte[] readFile(Path folder, String name) throws IOException {
    try (InputStream in = Files.newInputStream(folder.resolve(name))) {
      return in.readNBytes(LARGEST_TEXT + 1);
    }
  }

  private void add(Rank rank, String name, List<String> lines) {
    details.computeIfAbsent(rank, key -> new ArrayList<>()).add(new Difference.Detail(name, lines));
  }
}
