package dev.genet.internal.partitioner.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.BadInputException;
import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import dev.genet.kit.sharing.SharingProgram;
import dev.genet.kit.sharing.SharingProgram.Group;
import dev.genet.kit.sharing.User;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded programs give the plain result, at once or with the remedies that Genet names. */
class SharingProgramsTest {
  private static final int FIRST_SEED = Integer.getInteger("genet.seed", 1);
  private static final int SEEDS = Integer.getInteger("genet.seeds", 1);

  @TempDir Path folder;

  @Test
  void eachFormIsRightOrRefusedWithARemedyThatWorks() throws IOException {
    List<String> faults = new ArrayList<>();
    for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      // The other groups are the same for every seed.
      Set<Group> groups =
          seed == 1 ? EnumSet.allOf(Group.class) : EnumSet.of(Group.STATE, Group.CALLBACKS);
      faults.addAll(User.faultsOf(new SharingProgram(seed, groups), this::attempt));
    }
    assertThat(String.join("\n", faults)).isEmpty();
  }

  /** Among other forms, some code of the enclave would call an iterator anyway. */
  @Test
  void stubStreamsThoughNoCodeOfTheProgramIterates() throws IOException {
    String source =
        """
        import java.util.*;
        class Sum { static int of(List<Integer> all) { return all.stream().mapToInt(i -> i).sum(); } }
        public class Main { public static void main(String[] a) { System.out.println(Sum.of(new LinkedList<>(List.of(1, 2)))); } }
        """;
    Loopback program =
        new Loopback(folder, Project.of(source), "Sum", "<Callback>java.util.List</Callback>");
    assertThat(program.same()).isEqualTo("3\n");
  }

  private User.Attempt attempt(String source, List<String> rules) throws IOException {
    Loopback program;
    try {
      program = new Loopback(folder, Project.of(source), rules.toArray(String[]::new));
    } catch (BadInputException refusal) {
      return new User.Attempt(refusal.errors().stream().map(Object::toString).toList(), "", "");
    }
    Loopback.Run partitioned = program.partitioned();
    assertThat(partitioned.startedAnEnclave()).as("An enclave ran").isTrue();
    return new User.Attempt(List.of(), program.plain().succeeded(), partitioned.succeeded());
  }
}
