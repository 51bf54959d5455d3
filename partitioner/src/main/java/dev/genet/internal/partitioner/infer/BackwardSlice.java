package dev.genet.internal.partitioner.infer;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Concatenation;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.partitioner.reach.Constants;
import dev.genet.internal.partitioner.reach.Outline;
import dev.genet.internal.partitioner.reach.PossibleValues;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Walks back from operands to where their values are made. Unlike {@link Constants} it goes through
 * containers, lambdas and annotations, and does not ask whether it has found all.
 */
final class BackwardSlice {
  /** {@code by} is the method or annotated item that makes it. */
  record Found<T>(T value, Item by) {}

  private record Step(Site origin, Sought sought) {}

  private static final Pattern READS_ELEMENT = Pattern.compile("get|remove|getProperty");
  private static final Pattern JOINS_TEXT =
      Pattern.compile(
          "java/lang/String(\\.(concat|format|formatted|replace)|(Builder|Buffer)\\..*)");

  /** Named by literals and annotations. */
  final Set<Found<ClassInfo>> classes = new LinkedHashSet<>();

  /** The declared types of objects, whose subclasses may stand there too. */
  final Set<Found<ClassInfo>> objects = new LinkedHashSet<>();

  final Set<Found<String>> names = new LinkedHashSet<>();
  final Set<Found<Outline>> outlines = new LinkedHashSet<>();

  /** The methods through whose parameters it went. */
  final Set<MethodInfo> parametersOf = new LinkedHashSet<>();

  private final Program program;
  private final DataFlow flow;
  private final Constants constants;
  private final Supplier<AnnotationValues> annotations;
  private final Set<Step> visited = new HashSet<>();
  private final Map<Sought, Set<AbstractInsnNode>> searched = new EnumMap<>(Sought.class);
  private final Queue<Step> pending = new ArrayDeque<>();

  BackwardSlice(
      Program program, DataFlow flow, Constants constants, Supplier<AnnotationValues> annotations) {
    this.program = program;
    this.flow = flow;
    this.constants = constants;
    this.annotations = annotations;
  }

  void from(Stream<Site> origins, Sought sought) {
    add(origins, sought);
    while (!pending.isEmpty()) {
      Step step = pending.remove();
      visit(step.origin(), step.sought());
    }
  }

  private void add(Stream<Site> origins, Sought sought) {
    origins.map(origin -> new Step(origin, sought)).filter(visited::add).forEach(pending::add);
  }

  private void visit(Site origin, Sought sought) {
    ClassInfo type = flow.typeOf(origin);
    if (type == null) {
      return;
    }
    if (sought == Sought.OBJECT && Sought.isReflective(type)) {
      add(Stream.of(origin), Sought.CLASS);
      return;
    }
    if (sought == Sought.OBJECT && !Sought.isUntyped(type)) {
      objects.add(new Found<>(type, origin.method()));
    }
    boolean container = flow.isContainer(type);
    if (sought == Sought.OBJECT && container) {
      typeArgumentsAt(origin).forEach(name -> note(objects, name, origin.method()));
    }
    if (container && !type.isPlatform()) {
      // Such as a privileged action.
      type.methods().stream()
          .filter(method -> method.name().matches("run|call|get|apply|computeValue|initialValue"))
          .forEach(method -> add(flow.returnedBy(method), sought));
    }
    if (container
        || Sought.isUntyped(type)
        || (sought == Sought.CLASS && Sought.isReflective(type))
        || (sought == Sought.NAME && Sought.isText(type))) {
      walk(origin, sought, container);
    }
  }

  private void walk(Site origin, Sought sought, boolean container) {
    AbstractInsnNode instruction = origin.instruction();
    if (instruction instanceof Origins.Parameter parameter) {
      parametersOf.add(origin.method());
      add(flow.passedTo(origin.method(), parameter.index), sought);
    } else if (instruction instanceof LdcInsnNode load) {
      constant(load.cst, origin.method());
    } else if (instruction instanceof FieldInsnNode access) {
      Stream.ofNullable(program.fieldOf(access))
          .forEach(field -> add(flow.storedIn(field), sought));
    } else if (instruction instanceof MethodInsnNode call) {
      result(origin, call, sought, container);
    } else if (DynamicCall.at(instruction) instanceof Lambda lambda) {
      Handle body = lambda.body();
      Stream.ofNullable(program.find(body.getOwner()))
          .flatMap(owner -> Stream.ofNullable(owner.resolveMethod(body.getName() + body.getDesc())))
          .forEach(method -> add(flow.returnedBy(method), sought));
    } else if (DynamicCall.at(instruction) instanceof Concatenation) {
      text(origin);
    } else if (instruction.getOpcode() == Opcodes.CHECKCAST
        || instruction.getOpcode() == Opcodes.AALOAD) {
      add(DataFlow.operand(origin, instruction.getOpcode() == Opcodes.AALOAD ? 1 : 0), sought);
    } else if (instruction.getOpcode() == Opcodes.NEW
        || instruction.getOpcode() == Opcodes.ANEWARRAY) {
      contentsOf(origin, sought);
    }
  }

  private void result(Site site, MethodInsnNode call, Sought sought, boolean container) {
    ReflectionApi api = program.reflectionAt(call);
    ClassInfo owner = program.find(call.owner);
    if (owner != null && owner.has(Opcodes.ACC_ANNOTATION)) {
      annotations.get().resultsOf(call).forEach(found -> constant(found.value(), found.holder()));
    } else if (api != null && api.kind() == ReflectionApi.Kind.CLASS) {
      add(DataFlow.argument(site, api.name()), Sought.NAME);
    } else if (!flow.isOpaque(call)) {
      add(flow.resultsOf(site), sought);
    } else if (call.name.equals("getClass")) {
      add(DataFlow.arguments(site), Sought.OBJECT);
    } else if (JOINS_TEXT.matcher(call.owner + "." + call.name).matches()) {
      text(site);
    } else if (call.owner.equals("java/lang/Class")
        && call.name.matches("get(Type|Canonical)?Name")) {
      add(DataFlow.arguments(site), Sought.CLASS);
    } else if (READS_ELEMENT.matcher(call.name).matches()
        && call.getOpcode() != Opcodes.INVOKESTATIC) {
      add(DataFlow.argument(site, 0), sought);
    } else {
      add(DataFlow.arguments(site), sought);
      if (container) {
        contentsOf(site, sought);
      }
    }
  }

  private void contentsOf(Site container, Sought sought) {
    add(
        flow
            .contentsOf(container, searched.computeIfAbsent(sought, key -> new HashSet<>()))
            .stream(),
        sought);
  }

  private void text(Site origin) {
    PossibleValues values = constants.resultOf(origin);
    values.all(String.class).forEach(name -> names.add(new Found<>(name, origin.method())));
    values.outlines().forEach(outline -> outlines.add(new Found<>(outline, origin.method())));
  }

  private void constant(Object value, Item by) {
    if (value instanceof String name) {
      names.add(new Found<>(name, by));
    } else if (value instanceof Type literal && literal.getSort() != Type.METHOD) {
      Type element = literal.getSort() == Type.ARRAY ? literal.getElementType() : literal;
      note(classes, element.getSort() == Type.OBJECT ? element.getInternalName() : "", by);
    }
  }

  private void note(Set<Found<ClassInfo>> found, String name, Item by) {
    Stream.ofNullable(program.find(name)).forEach(type -> found.add(new Found<>(type, by)));
  }

  /** What the declaration of a parameter, field or method says that a container holds. */
  private Stream<String> typeArgumentsAt(Site origin) {
    Generic declared = null;
    if (origin.instruction() instanceof Origins.Parameter parameter) {
      int index = parameter.index - (origin.method().isStatic() ? 0 : 1);
      declared = index < 0 ? null : Declaration.of(origin.method()).types().get(index);
    } else if (origin.instruction() instanceof FieldInsnNode access) {
      FieldInfo field = program.fieldOf(access);
      declared = field == null ? null : Declaration.of(field).result();
    } else if (origin.instruction() instanceof MethodInsnNode call) {
      MethodInfo method = program.methodOf(call);
      declared = method == null ? null : Declaration.of(method).result();
    }
    return declared == null ? Stream.empty() : declared.classNames();
  }
}
