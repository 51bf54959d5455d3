package dev.genet.internal.model.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.Program;
import dev.genet.kit.program.Programs;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamePatternTest {
  private static final Program PROGRAM =
      Programs.of(
          "package a; class Stream { int read; void read(int i) {} void read(long l) {} void reset() {} }",
          "package a.b; class Sink { void reset() {} }");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.Stream | a.Stream",
        "a/Stream? | a.Stream",
        "a.* | a.Stream a.b.Sink",
        "a.Stream#read | a.Stream#read(int) a.Stream#read(long) a.Stream#read",
        "a.Stream#read(J | a.Stream#read(long)",
        "a.Stream#reset,read(I)V | a.Stream#reset() a.Stream#read(int)",
        "a.*S*#r*t | a.Stream#reset() a.b.Sink#reset()",
        "a.Stream#re*( | a.Stream#read(int) a.Stream#read(long) a.Stream#reset()",
        "a.Stream#rea,toString | ''"
      })
  void findsWhatItNames(String word, String items) {
    assertThat(
            NamePattern.parse(word, "").stream()
                .flatMap(pattern -> pattern.itemsIn(PROGRAM, PROGRAM::classNames).stream())
                .map(Object::toString)
                .collect(Collectors.joining(" ")))
        .isEqualTo(items);
  }

  @Test
  void aClassStandsForItsMembersAndAMemberNotForItsClass() {
    assertThat(PROGRAM.get("a/Stream").membersNamed("read"))
        .allMatch(NamePattern.parse("a.Stream", "").get(0)::matches)
        .noneMatch(NamePattern.parse("a.b.Sink", "").get(0)::matches);
    assertThat(NamePattern.parse("a.Stream#*", "").get(0).matches(PROGRAM.get("a/Stream")))
        .isFalse();
  }

  @Property(seed = "17", tries = 3000)
  void aStarIsAnyPartOfAName(
      @ForAll @Chars({'a', 'b', '*'}) @StringLength(max = 6) String glob,
      @ForAll @Chars({'a', 'b'}) @StringLength(max = 6) String name) {
    assertThat(NamePattern.parse(glob, "").get(0).matchesClass(name))
        .isEqualTo(name.matches(glob.replace("*", ".*")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.Straem#read | a.Straem#read matches nothing. Did you mean a.Stream?",
        "a.Stream#read,rest,gone? | a.Stream#rest matches nothing. Did you mean a.Stream#reset?",
        "a.Stream#read(Z | a.Stream#read(Z matches nothing. Correct the name, or remove it.",
        "other.* | other.* matches nothing. Correct the name, or remove it."
      })
  void aNameThatMatchesNothingIsReported(String word, String message) {
    assertThatThrownBy(() -> require(word).failIfAnyError())
        .hasMessage("r.txt:7: " + message + " [GEN413]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.*#reset", "a.Gone?", "a.Gone?#one,two", "a.Stream#read,gone(I?"})
  void oneThatMatchesOrMayBeMissingIsNot(String word) {
    assertThat(require(word).hasErrors()).isFalse();
  }

  private static Diagnostics require(String word) {
    Diagnostics diagnostics = new Diagnostics();
    NamePattern.parse(word, "r.txt:7")
        .forEach(pattern -> pattern.reportIfUnmatched(PROGRAM, PROGRAM::classNames, diagnostics));
    return diagnostics;
  }
}
