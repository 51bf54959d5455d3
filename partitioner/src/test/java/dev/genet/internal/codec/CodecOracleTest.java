package dev.genet.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.genet.internal.base.Watch;
import dev.genet.internal.model.code.JdkInternals;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.typecheck.BoundaryTable;
import dev.genet.internal.typecheck.codec.Codecs;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import dev.genet.kit.Project;
import dev.genet.kit.loopback.JavaBase;
import dev.genet.kit.plan.Plans;
import dev.genet.kit.program.Programs;
import java.io.IOException;
import java.io.Writer;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The generated codecs of both sides do what {@link ReflectiveCodecs} does, on random graphs of
 * random classes. {@code -Dgenet.seed} gives other classes.
 */
class CodecOracleTest {
  private static final int GRAPHS = 20;
  private static final String REFUSED = "refused";

  private static RandomClasses classes;
  private static Method make;
  private static Types oracle;
  private static List<Types> sides;

  private interface Trial {
    String on(Types types, long seed) throws ReflectiveOperationException;
  }

  @BeforeAll
  static void generate() throws IOException, ReflectiveOperationException {
    byte[] raw = Resources.toByteArray(Resources.getResource(JdkInternals.RAW_ACCESS + ".class"));
    MethodHandles.privateLookupIn(Watch.class, MethodHandles.lookup())
        .defineClass(JavaBase.link(JdkInternals.RAW_ACCESS, raw));

    classes = new RandomClasses(Long.getLong("genet.seed", 1));
    Project project = Project.of(classes.source());
    Plan plan = Plans.of(project, "Vault");
    Codecs codecs = Codecs.generate(plan.boundary(), plan.enclave(), Programs.of(project));
    ClassLoader loader = loaderOf(project);
    make = loader.loadClass("Main").getMethod("make", int.class, Random.class, Supplier.class);
    Boundary boundary = BoundaryTable.of(plan.boundary(), plan.capabilities());
    EnclaveCodecs ofEnclave =
        new EnclaveCodecs() {
          @Override
          protected byte[] read(String path) {
            return codecs.ofEnclave().get(path.replace(".class", ""));
          }
        };
    oracle = new Types(boundary, loader, new ReflectiveCodecs());
    sides =
        List.of(
            new Types(boundary, loader, ofEnclave),
            new Types(boundary, loader, new HostCodecs(codecs.ofHost(), any -> true)));
  }

  @Test
  void writeTheSameBytes() throws ReflectiveOperationException {
    compare((types, seed) -> hex(encode(types, graph(seed)).out));
  }

  @Test
  void rebuildTheGraphThatWasSent() throws ReflectiveOperationException {
    compare(
        (types, seed) -> {
          Message sent = encode(oracle, graph(seed)).out;
          Object[] copy = Graph.unchecked(types, null, sent, 0).build();
          assertThat(stateOf(copy).equals(hex(sent))).as("Graph %d is as sent", seed).isTrue();
          return stateOf(copy);
        });
  }

  /** The caller changes fields meanwhile, which must stay unless the callee changed them too. */
  @Test
  void sendAndApplyTheSameChanges() throws ReflectiveOperationException {
    compare(
        (types, seed) -> {
          Object[] ofCaller = graph(seed);
          Encoder sent = encode(types, ofCaller);
          Graph request = Graph.unchecked(types, null, sent.out, 0);
          change(request.build(), new Random(seed));
          Message reply = new Message(1 << 24);
          new Encoder(types, null, reply).replyingTo(request).encode();
          change(ofCaller, new Random(~seed));
          String unpatched = stateOf(ofCaller);
          Graph.ofReply(types, null, reply, 0, sent).build();
          assertThat(stateOf(ofCaller).equals(unpatched)).isFalse();
          return hex(reply) + stateOf(ofCaller);
        });
  }

  /** Nothing but the codec stands between a reference and a field of another type. */
  @Test
  void refuseTheSameMisplacedReferences() throws ReflectiveOperationException {
    List<String> verdicts =
        compare(
            (types, seed) -> {
              Graph graph = Graph.unchecked(types, null, encode(oracle, graph(seed)).out, 0);
              Random random = new Random(seed);
              int[] rows =
                  IntStream.range(0, graph.size())
                      .filter(row -> graph.edgesInRow(row) > 0 && hasOnlyFields(graph, row))
                      .toArray();
              int row = rows[random.nextInt(rows.length)];
              int cell = graph.firstEdgeInRow(row) + random.nextInt(graph.edgesInRow(row));
              graph.outline[cell] = random.nextInt(graph.size());
              graph.refersBack = true;
              try {
                return stateOf(graph.build());
              } catch (Refusal e) {
                return REFUSED;
              }
            });
    assertThat(verdicts.stream().map(REFUSED::equals)).contains(true, false);
  }

  @Test
  void superclassesThatReferToTheObjectItselfStillDo() throws ReflectiveOperationException {
    for (Types types : sides) {
      List<Object> copies =
          List.of(Graph.unchecked(types, null, encode(oracle, graph(0)).out, 0).build());
      assertThat(copies).filteredOn(Writer.class::isInstance).first().hasToString("true");
      Throwable withoutCause =
          (Throwable) copies.stream().filter(Throwable.class::isInstance).findFirst().orElseThrow();
      assertThat(withoutCause.initCause(new Error()).getCause()).isInstanceOf(Error.class);
    }
  }

  /** Returns what the oracle gave. */
  private static List<String> compare(Trial trial) throws ReflectiveOperationException {
    List<String> outcomes = new ArrayList<>();
    for (long seed = 0; seed < GRAPHS; seed++) {
      String expected = trial.on(oracle, seed);
      for (Types side : sides) {
        assertThat(trial.on(side, seed).equals(expected))
            .as("Side %d is like the oracle on graph %d", sides.indexOf(side), seed)
            .isTrue();
      }
      outcomes.add(expected);
    }
    return outcomes;
  }

  /** An instance of each class and many more, so that some lie across the end of a page. */
  private static Object[] graph(long seed) throws ReflectiveOperationException {
    Random random = new Random(seed);
    List<Object> made = new ArrayList<>();
    Supplier<Object> any = () -> made.isEmpty() ? null : made.get(random.nextInt(made.size()));
    for (int i = 0; i < classes.count() * (seed % 10 == 0 ? 60 : 2); i++) {
      made.add(make.invoke(null, i % classes.count(), random, any));
    }
    Object[] roots = made.toArray();
    change(roots, random);
    return roots;
  }

  /** Gives some fields the value that another instance has, or any object, which makes cycles. */
  private static void change(Object[] roots, Random random) throws IllegalAccessException {
    for (int i = 0; i < roots.length; i++) {
      Object other = roots[(i + classes.count()) % roots.length];
      for (Field field : Fields.of(roots[i].getClass())) {
        if (!roots[i].getClass().isRecord() && random.nextInt(4) == 0) {
          field.setAccessible(true);
          boolean open = field.getType() == Object.class;
          field.set(roots[i], open ? roots[random.nextInt(roots.length)] : field.get(other));
        }
      }
    }
  }

  private static boolean hasOnlyFields(Graph graph, int row) {
    Codec codec = oracle.codec(graph.typeInRow(row));
    return codec instanceof ReflectiveRecordCodec
        || (codec instanceof ReflectiveObjectCodec object && object.base instanceof StatelessCodec);
  }

  private static Encoder encode(Types types, Object[] roots) {
    return new Encoder(types, null, new Message(1 << 24)).encode(roots);
  }

  private static String stateOf(Object[] roots) {
    return hex(encode(oracle, roots).out);
  }

  private static String hex(Message message) {
    return HexFormat.of().formatHex(message.toBytes());
  }

  private static ClassLoader loaderOf(Project project) {
    return new ClassLoader(CodecOracleTest.class.getClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
          byte[] bytes = Files.readAllBytes(project.classes().resolve(name + ".class"));
          return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
          throw new ClassNotFoundException(name, e);
        }
      }
    };
  }
}
