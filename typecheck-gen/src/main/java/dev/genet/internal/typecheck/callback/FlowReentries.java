package dev.genet.internal.typecheck.callback;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/**
 * What may run on the host behind one of its flows, and so call the enclave while that waits. The
 * JDK's wrappers hide what they wrap, so this goes by families of types.
 */
public final class FlowReentries {
  private static final String BASE_STREAM = "java/util/stream/BaseStream";
  private static final String SCANNER = "java/util/Scanner";

  /** They wrap no other flow, and take no function. */
  private static final String LEAVES =
      "java/io/(ByteArray|File|CharArray|String|Piped)(InputStream|OutputStream|Reader|Writer)";

  private enum Family {
    INPUT(
        "java/io/InputStream", "java/io/Reader", "java/nio/channels/ReadableByteChannel", SCANNER),
    OUTPUT("java/io/OutputStream", "java/io/Writer", "java/nio/channels/WritableByteChannel"),
    ITERATORS("java/util/Iterator", "java/util/Enumeration", "java/util/Spliterator"),
    STREAMS(BASE_STREAM, "java/util/stream/StreamSupport", "java/util/stream/Collectors"),
    FUTURES("java/util/concurrent/Future", "java/util/concurrent/CompletionStage");

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> types;

    Family(String... types) {
      this.types = List.of(types);
    }

    static Family of(Flow kind) {
      return switch (kind) {
        case INPUT_STREAM, READER, BUFFERED_READER -> INPUT;
        case OUTPUT_STREAM, PRINT_STREAM, WRITER, PRINT_WRITER -> OUTPUT;
        case ITERATOR -> ITERATORS;
        case STREAM, INT_STREAM, LONG_STREAM, DOUBLE_STREAM -> STREAMS;
        case STAGE, FUTURE, LISTENER -> FUTURES;
      };
    }
  }

  private final Program program;
  private final JdkUses ofHost;

  FlowReentries(Program program, JdkUses ofHost) {
    this.program = program;
    this.ofHost = ofHost;
  }

  public static boolean isLeaf(Type made) {
    return made.getInternalName().matches(LEAVES);
  }

  /** Whether code with these uses may call an entry method, if that is one of a flow's. */
  public static boolean mayCall(JdkUses uses, BoundaryMethod entryMethod) {
    Flow kind = Flow.servedBy(entryMethod.entry().name());
    return kind != null
        && (kind.runsNoCodeIn(entryMethod.method().name())
            || Family.of(kind).types.stream().anyMatch(uses::touches)
            || (entryMethod.method().name().equals("close")
                && uses.touches("java/lang/AutoCloseable")));
  }

  /** Whether a flow of the JDK may wrap the enclave's flow that has this entry method. */
  public boolean mayWrap(Flow outer, BoundaryMethod entryMethod) {
    Flow inner = Flow.servedBy(entryMethod.entry().name());
    return inner != null && wrappedBy(outer).contains(Family.of(inner));
  }

  /** The host's code that a flow of the JDK may run. */
  public Set<Handle> codeBehind(Flow kind, HostCode code) {
    Set<Handle> all = new LinkedHashSet<>();
    for (Family family : wrappedBy(kind)) {
      Stream.concat(family.types.stream().map(program::get), functionsOf(family))
          .distinct()
          .forEach(
              type ->
                  type.methods().stream()
                      .filter(MethodInfo::isVirtual)
                      .forEach(method -> all.addAll(code.implementationsIn(type, method))));
    }
    return all;
  }

  private Set<Family> wrappedBy(Flow kind) {
    Set<Family> families = EnumSet.of(Family.of(kind));
    if (kind == Flow.ITERATOR) {
      if (ofHost.callsBelow(BASE_STREAM).anyMatch(call -> call.name().endsWith("iterator"))) {
        families.add(Family.STREAMS);
      }
      if (ofHost.touches(SCANNER)) {
        families.add(Family.INPUT);
      }
    }
    if (families.contains(Family.STREAMS)) {
      families.addAll(List.of(Family.ITERATORS, Family.INPUT));
    }
    return families;
  }

  /** The types of the functions that the host gives to streams that it builds, or to stages. */
  private Stream<ClassInfo> functionsOf(Family family) {
    return family.types.stream()
        .filter(type -> family == Family.STREAMS || family == Family.FUTURES)
        .flatMap(ofHost::callsBelow)
        .filter(call -> family == Family.FUTURES || isStream(Type.getReturnType(call.descriptor())))
        .flatMap(call -> Stream.of(Type.getArgumentTypes(call.descriptor())))
        .filter(type -> type.getSort() == Type.OBJECT)
        .map(type -> program.find(type.getInternalName()))
        .filter(Objects::nonNull)
        .filter(OfferedMethods::isFunctional);
  }

  private boolean isStream(Type type) {
    return type.getSort() == Type.OBJECT
        && program.get(type.getInternalName()).isSubtypeOf(BASE_STREAM);
  }
}
