package dev.genet.internal.audit;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What differs between two versions of a method, as instructions with their source lines. */
final class CodeDiff {
  private static final Pattern TAG_OF_CONSTANT = Pattern.compile("(?<=^ldc2? |, | by )\\d{1,2}:");
  private static final Pattern JDKS_BOOTSTRAP =
      Pattern.compile(" by invokestatic java\\.lang\\.\\w+\\.\\w+\\.\\w+\\([^)]*\\)[^,]*,?");

  /** The indexes in the later version of the instructions that are new. */
  final List<Integer> added;

  final List<String> lines;

  /** {@code before} is null for a method that is new. */
  CodeDiff(@Nullable Listing before, Listing after) {
    List<Integer> earlier = before == null ? List.of() : before.withoutTracking();
    List<Integer> later = after.withoutTracking();
    Listing old = Objects.requireNonNullElse(before, after);
    List<LineDiff.Edit> edits =
        LineDiff.between(
            earlier.stream().map(old::textAt).toList(), later.stream().map(after::textAt).toList());
    added =
        edits.stream()
            .filter(edit -> edit.sign() == '+')
            .map(edit -> later.get(edit.index()))
            .toList();
    lines =
        LineDiff.excerpt(
            edits,
            edit ->
                edit.sign() == '-'
                    ? describe(
                        old, earlier.get(edit.index()), old.textAt(earlier.get(edit.index())))
                    : describe(
                        after, later.get(edit.index()), after.textAt(later.get(edit.index()))));
    if (lines.isEmpty() && before != null) {
      lines.addAll(inFull(before, after));
    } else if (before != null && !before.trackingTexts().equals(after.trackingTexts())) {
      lines.add("  The tracking code differs too. genet verify --against checks its form.");
    }
  }

  /** With tracking code, the targets of jumps and the ranges of handlers. */
  private static List<String> inFull(Listing before, Listing after) {
    List<String> earlier = before.text();
    List<String> later = after.text();
    return LineDiff.excerpt(
        LineDiff.between(earlier, later),
        edit ->
            edit.sign() == '-'
                ? describe(before, edit.index(), earlier.get(edit.index()))
                : describe(after, edit.index(), later.get(edit.index())));
  }

  private static String describe(Listing code, int index, String text) {
    int line = index < code.length() ? code.sourceLineAt(index) : 0;
    String plain = TAG_OF_CONSTANT.matcher(text).replaceAll("");
    return (line == 0 ? "" : "line " + line + ": ")
        + JDKS_BOOTSTRAP.matcher(plain).replaceFirst(" of");
  }
}
