package dev.genet.internal.partitioner.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.Handles;
import dev.genet.internal.codec.ReflectiveCodecs;
import dev.genet.internal.codec.Types;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.typecheck.BoundaryTable;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import dev.genet.kit.Javac;
import dev.genet.kit.Project;
import dev.genet.kit.plan.GeneratedProgram;
import dev.genet.kit.plan.GeneratedProgram.Means;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@link GeneratedProgram} plain, and puts the graphs that it really passes before the
 * enclave's own check, with the automaton of its plan. {@code -Dgenet.programs} sets how many.
 */
class GeneratedProgramsTest {
  private static final int PROGRAMS = Integer.getInteger("genet.programs", 210);
  private static final int DOORS = 3;
  private static final String ACCEPTED = "accepted";

  /** In place of the program's two classes of these names, to collect what each door is given. */
  private static final Map<String, byte[]> SPIES =
      Javac.compile(
          """
          public class Shown {
            public static final java.util.List<Object> INPUTS = new java.util.ArrayList<>();
            static String of(Object input) { INPUTS.add(input); return ""; }
          }""",
          "class Console { static void print(Object line) { if (line instanceof RuntimeException e) throw e; } }");

  static Stream<Arguments> programs() {
    Means[] means = Means.values();
    return IntStream.range(0, PROGRAMS)
        .mapToObj(i -> Arguments.of(means[i % means.length], i / means.length));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void automatonAcceptsWhatIsPassedAndRefusesOneClassSwapped(Means means, int seed)
      throws ReflectiveOperationException {
    GeneratedProgram program = new GeneratedProgram(seed, means, DOORS);
    Project project = Project.of(program.sourcesThatShowNothing());
    Plan plan = Plans.of(project, "Vault");
    assertThat(verdicts(plan, project)).as(program.sources()[0]).containsOnly(ACCEPTED);

    String changed = program.changedHost();
    List<String> verdicts = verdicts(plan, project.compile(List.of(), changed));
    IntStream.range(0, DOORS)
        .filter(program::isInPlainSight)
        .forEach(
            door ->
                assertThat(verdicts.get(door))
                    .as("door %d of %s", door, changed)
                    .matches("arg0\\S* is a Main\\$Stranger, but may only be .*"));
  }

  /** For each door, {@link #ACCEPTED} or the refusal. */
  private static List<String> verdicts(Plan plan, Project project)
      throws ReflectiveOperationException {
    ClassLoader loader = new SpyingLoader(project);
    loader.loadClass("Main").getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    List<?> inputs = (List<?>) loader.loadClass("Shown").getField("INPUTS").get(null);
    assertThat(inputs).hasSize(DOORS);

    Constructor<?> constructor = loader.loadClass("Vault").getDeclaredConstructor();
    constructor.setAccessible(true);
    OneHandle vault = new OneHandle(constructor.newInstance());
    Boundary boundary = BoundaryTable.of(plan.boundary(), plan.capabilities());
    Profiles profiles = plan.inputs().toTable(boundary);
    Types types = new Types(boundary, loader, new ReflectiveCodecs());
    List<String> methods = boundary.methods.stream().map(method -> method.name).toList();
    List<String> verdicts = new ArrayList<>();
    for (int door = 0; door < DOORS; door++) {
      Message request = new Message(1 << 20);
      new Encoder(types, vault, request)
          .namingUnlistedClasses()
          .encode(vault.object, inputs.get(door));
      try {
        Graph.ofRequest(types, profiles, methods.indexOf("door" + door), vault, request, 0);
        verdicts.add(ACCEPTED);
      } catch (Refusal refusal) {
        verdicts.add(refusal.getMessage());
      }
    }
    return verdicts;
  }

  private record OneHandle(Object object) implements Handles {
    @Override
    public long numberOf(Object entryObject) {
      return 1;
    }

    @Override
    public Object objectOf(long number, Class<?> entryClass) {
      return object;
    }
  }

  private static final class SpyingLoader extends ClassLoader {
    private final Project project;

    SpyingLoader(Project project) {
      super(ClassLoader.getPlatformClassLoader());
      this.project = project;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try {
        byte[] spy = SPIES.get(name);
        byte[] bytes =
            spy != null ? spy : Files.readAllBytes(project.classes().resolve(name + ".class"));
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}
