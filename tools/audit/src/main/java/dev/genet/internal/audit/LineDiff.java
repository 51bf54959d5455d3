package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.text.diff.CommandVisitor;
import org.apache.commons.text.diff.StringsComparator;

/** The shortest way from one list of lines to another. */
final class LineDiff {
  /** The time grows with the lines times their differences. */
  static final int MOST_LINES = 20_000;

  private static final int CONTEXT = 2;

  /**
   * {@code sign} is {@code +}, {@code -} or a space. Only a removed line counts in the earlier
   * list.
   */
  record Edit(char sign, int index) {}

  private LineDiff() {}

  /** Of lists that are too long, all lines count as replaced, but for those at either end. */
  static List<Edit> between(List<String> before, List<String> after) {
    int shortest = Math.min(before.size(), after.size());
    int head = 0;
    while (head < shortest && before.get(head).equals(after.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < shortest
        && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
      tail++;
    }
    Script script = new Script();
    IntStream.range(0, head).forEach(any -> script.visitKeepCommand(' '));
    List<String> gone = before.subList(head, before.size() - tail);
    List<String> come = after.subList(head, after.size() - tail);
    if (gone.size() + come.size() > MOST_LINES) {
      gone.forEach(any -> script.visitDeleteCommand(' '));
      come.forEach(any -> script.visitInsertCommand(' '));
    } else {
      Map<String, Character> letters = new HashMap<>();
      new StringsComparator(spell(gone, letters), spell(come, letters)).getScript().visit(script);
    }
    IntStream.range(0, tail).forEach(any -> script.visitKeepCommand(' '));
    return script.edits;
  }

  /** The changed lines with their neighbours, as {@code render} writes each. */
  static List<String> excerpt(List<Edit> edits, Function<Edit, String> render) {
    BitSet shown = new BitSet();
    for (int i = 0; i < edits.size(); i++) {
      if (edits.get(i).sign() != ' ') {
        shown.set(Math.max(0, i - CONTEXT), Math.min(edits.size(), i + CONTEXT + 1));
      }
    }
    List<String> lines = new ArrayList<>();
    for (int i = shown.nextSetBit(0); i >= 0; i = shown.nextSetBit(i + 1)) {
      if (!lines.isEmpty() && !shown.get(i - 1)) {
        lines.add("  ...");
      }
      lines.add(edits.get(i).sign() + " " + render.apply(edits.get(i)));
    }
    return lines;
  }

  /** For lines that need no more than their own numbers. */
  static List<String> excerpt(List<String> before, List<String> after) {
    return excerpt(
        between(before, after),
        edit ->
            "%4d  %s"
                .formatted(
                    edit.index() + 1, (edit.sign() == '-' ? before : after).get(edit.index())));
  }

  /** The library compares strings, so each distinct line becomes a letter. */
  private static String spell(List<String> lines, Map<String, Character> letters) {
    StringBuilder word = new StringBuilder();
    lines.forEach(
        line -> word.append((char) letters.computeIfAbsent(line, any -> (char) letters.size())));
    return word.toString();
  }

  private static final class Script implements CommandVisitor<Character> {
    final List<Edit> edits = new ArrayList<>();
    private int before;
    private int after;

    /** Where the next removed line goes, so that it comes before its replacement. */
    private int firstAdded;

    @Override
    public void visitKeepCommand(Character letter) {
      before++;
      edits.add(new Edit(' ', after++));
      firstAdded = edits.size();
    }

    @Override
    public void visitDeleteCommand(Character letter) {
      edits.add(firstAdded++, new Edit('-', before++));
    }

    @Override
    public void visitInsertCommand(Character letter) {
      edits.add(new Edit('+', after++));
    }
  }
}
