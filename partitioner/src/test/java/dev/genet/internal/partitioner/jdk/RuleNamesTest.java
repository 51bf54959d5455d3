package dev.genet.internal.partitioner.jdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.kit.plan.Demands;
import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link Demands#SURVEY} could not be made if a name in the real rules matched nothing. */
class RuleNamesTest {
  private static void check(String shredding, String... ofFlows) {
    new RuleNames(Programs.JDK, Programs.RUNTIME, Demands.SURVEY.implementations())
        .check(
            new ShreddingRules(shredding).statements(),
            Stream.of(ofFlows).flatMap(word -> NamePattern.parse(word, "flows.txt:7").stream()),
            Stream.empty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          layout java.lang.Strong                            | java.lang.Strong
          use java.lang.String#length,size                   | java.lang.String#size
          use java.lang.String#charAt(J                      | java.lang.String#charAt(J
          use java.lang.Object if java.lang.Thread#begin     | java.lang.Thread#begin
          close java.lang.Object unless app:java.utils.*     | java.utils.*
          close java.lang.Object unless has:wings            | has:wings
          close java.lang.Object unless UNDEFINED            | UNDEFINED
          watch Watch#nothing java.lang.Object#toString      | dev.genet.internal.base.Watch#nothing
          table sun.nio.cz.                                  | sun.nio.cz.*
          plain java.langs                                   | java.langs.*
          file lib/libnone.so                                | lib/libnone.so
          bundle java.time.None                              | java.time.None
          name algorithm:ROT13                               | algorithm:ROT13
          """)
  void nameThatMatchesNothingIsAnError(String statement, String name) {
    assertThatThrownBy(() -> check("# A comment\n" + statement))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(
            "shredding.txt:2", name + " matches nothing.", "Name another build of it with --jdk");
  }

  @Test
  void codeToLeaveOutMayBeGoneFromAUsersJdkButNotFromTheUsualOne() {
    String gone = "close java.lang.Strong\ncut java.lang.String#size java.lang.Object";
    RuleNames names =
        new RuleNames(Programs.JDK, Programs.RUNTIME, Demands.SURVEY.implementations());
    check(gone);
    names.checkWhatIsLeftOut(new ShreddingRules(Programs.JDK.target()).statements());
    assertThatThrownBy(() -> names.checkWhatIsLeftOut(new ShreddingRules(gone).statements()))
        .hasMessageContainingAll("java.lang.Strong", "java.lang.String#size");
  }

  @Test
  void soIsOneInTheFlowRules() {
    assertThatThrownBy(() -> check("", "java.lang.System#arrayCopy"))
        .hasMessageContainingAll("flows.txt:7", "java.lang.System#arrayCopy matches nothing.");
  }

  @Test
  void soIsAWrapperInThePlaceOfANativeMethod() {
    RuleNames names =
        new RuleNames(Programs.JDK, Programs.RUNTIME, Demands.SURVEY.implementations());
    Stream<NamePattern> wrapper =
        NamePattern.parse("java.io.FileInputStream#open", "flows.txt:7").stream();

    assertThatThrownBy(() -> names.check(List.of(), Stream.empty(), wrapper))
        .hasMessageContainingAll("flows.txt:7", "must be a native method");
  }

  @Test
  void ruleMaySayThatANameNeedNotBeThere() {
    assertThatCode(
            () ->
                check(
                    """
                    use java.lang.Strong? java.lang.String#length,size?
                    file lib/libnone.so?
                    name algorithm:ROT13?
                    """,
                    "java.lang.System#arrayCopy?"))
        .doesNotThrowAnyException();
  }

  /** A build passes over these, so only this would notice one that is misspelt. */
  @Test
  void usualJdkHasTheAlgorithmsAndTheMembersOfAnyClass() {
    ShreddingRules rules = new ShreddingRules(Programs.JDK.target());
    assertThat(rules.subjectsOf("name"))
        .isNotEmpty()
        .map(name -> Named.parse(name, ""))
        .noneMatch(named -> Demands.SURVEY.implementations().includedBy(named).isEmpty());

    Program program = new Program(ClassPath.of(List.of()), Programs.PLATFORM);
    Diagnostics diagnostics = new Diagnostics();
    List<String> exported = Programs.JDK.exportedClasses().toList();
    List<NamePattern> members =
        rules.statements().stream()
            .flatMap(
                statement ->
                    statement.conditions().stream()
                        .filter(condition -> condition.startsWith("app:#"))
                        .flatMap(one -> statement.patternsOf(one.replace("app:", "*")).stream()))
            .toList();
    members.forEach(member -> member.reportIfUnmatched(program, exported::stream, diagnostics));
    assertThat(members).isNotEmpty();
    diagnostics.failIfAnyError();
  }
}
