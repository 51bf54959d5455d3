package dev.genet.internal.partitioner.demand;

import com.google.common.collect.Streams;
import dev.genet.internal.codec.GeneratedCodec;
import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Schema;
import dev.genet.internal.partitioner.jdk.Feature;
import dev.genet.internal.partitioner.jdk.Locales;
import dev.genet.internal.partitioner.jdk.ShreddingRules;
import dev.genet.internal.wire.Traits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Decides the conditions of the shredding rules that ask about the application. */
final class ApplicationFacts {
  private static final String USES = "app:";
  private static final String SAID = "said:";

  private final Program program;
  private final List<ClassInfo> own;

  /** Spelled as conditions, each without a star. */
  private final NavigableSet<String> facts = new TreeSet<>();

  private final Set<String> packages = new HashSet<>();
  private final Set<String> texts = new HashSet<>();
  private final List<String> namesInRules = new ArrayList<>();
  private final Set<Handle> calls = new HashSet<>();

  ApplicationFacts(
      Plan plan, Program enclave, List<ClassInfo> own, CrossingValues crossing, Locales locales) {
    program = enclave;
    this.own = own;
    for (ClassInfo type : own) {
      type.directSupertypeNames().forEach(parent -> noteUse(parent, null));
      for (MethodInfo method : type.methods()) {
        List<AbstractInsnNode> instructions = method.instructions(AbstractInsnNode.class);
        instructions.forEach(this::note);
        Instructions.textsIn(instructions).forEach(texts::add);
      }
    }
    plan.jdk()
        .uses()
        .keySet()
        .forEach(item -> noteUse(item.owner(), item.isMethod() ? item.name() : null));
    namesInRules.addAll(plan.capabilities().settings());
    plan.rules().includedNames().forEach(named -> namesInRules.add(named.name()));
    crossing.facts().forEach(facts::add);
    Arrays.stream(Feature.values())
        .filter(feature -> has(plan, crossing, locales, feature))
        .forEach(feature -> facts.add(feature.condition()));
  }

  /**
   * Only these reach the demand, so a new use or string that no rule asks about changes nothing.
   */
  SortedSet<String> holdingAmong(ShreddingRules rules) {
    boolean unusual = !Set.copyOf(rules.subjectsOf("plain")).containsAll(packages);
    return rules.statements().stream()
        .flatMap(statement -> statement.conditions().stream())
        .filter(ShreddingRules::isAboutApplication)
        .distinct()
        .filter(one -> one.equals(Feature.OTHER_PACKAGES.condition()) ? unusual : holds(one))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Whether it refers to a class of the JDK, given by its binary name. */
  boolean uses(String className) {
    return facts.contains(USES + className);
  }

  /** Whether any string of its code, its constant fields or its annotations has this part. */
  boolean holdsText(String part) {
    Stream<@Nullable Object> declared =
        own.stream()
            .flatMap(
                type ->
                    Streams.concat(
                        Stream.of(type.node().visibleAnnotations),
                        type.node().fields.stream()
                            .flatMap(field -> Stream.of(field.value, field.visibleAnnotations)),
                        type.node().methods.stream()
                            .flatMap(
                                method ->
                                    Stream.of(
                                        method.visibleAnnotations,
                                        method.visibleParameterAnnotations,
                                        method.annotationDefault))));
    return Stream.concat(texts.stream(), declared).anyMatch(value -> hasText(value, part));
  }

  private static boolean hasText(@Nullable Object value, String part) {
    if (value instanceof AnnotationNode annotation) {
      return hasText(annotation.values, part);
    } else if (value instanceof Object[] values) {
      return hasText(Arrays.asList(values), part);
    } else if (value instanceof List<?> values) {
      return values.stream().anyMatch(element -> hasText(element, part));
    }
    return value instanceof String text && text.contains(part);
  }

  private boolean holds(String condition) {
    if (condition.startsWith(SAID)) {
      return Stream.concat(texts.stream(), namesInRules.stream())
          .anyMatch(Pattern.compile(condition.substring(SAID.length())).asPredicate());
    }
    String name = condition.replace(ShreddingRules.OPTIONAL, "");
    String prefix = name.replace("*", "");
    return name.endsWith("*")
        ? !facts.subSet(prefix, prefix + Character.MAX_VALUE).isEmpty()
        : facts.contains(name);
  }

  private boolean has(Plan plan, CrossingValues crossing, Locales locales, Feature feature) {
    Capabilities granted = plan.capabilities();
    Schema boundary = plan.boundary();
    return switch (feature) {
      case NATIVES -> !granted.nativeLibraries().isEmpty() || plan.jdk().hasNativeMethods();
      case OLD_CLASSES -> plan.jdk().hasClassesBeforeJava7();
      case OTHER_PACKAGES -> false; // The rules say which those are.
      case TAINT -> plan.taint().isOn();
      case OWNER -> granted.owner() != null;
      case KEYED_MOUNTS -> granted.confinement().hasKeyedMount();
      case SHARED_STATICS -> !boundary.sharedStatics().isEmpty();
      case MENDING -> boundary.mendsCopies();
      case CONSTANTS -> !boundary.constants().isEmpty();
      case HASH_TABLES -> boundary.hasTrait(Traits.TABLE);
      case SERIAL_TABLES -> boundary.hasTrait(Traits.SERIAL_FORM);
      case LOCALES -> !locales.equals(Locales.ENGLISH);
      case CONTAINER_CODECS -> crossing.needsMoreThanBasicCodecs();
      case BUFFER_CODECS -> crossing.needsCodecsOf(JdkCodecs.BUFFERS);
      case TIME_CODECS -> crossing.needsCodecsOf(JdkCodecs.TIMES);
      case KEY_CODECS -> crossing.needsCodecsOf(JdkCodecs.KEYS);
      case COMPANIONS ->
          boundary.entryClasses().stream()
              .anyMatch(
                  name ->
                      boundary.entryClasses().contains(StringUtils.substringBeforeLast(name, "$"))
                          && name.contains("$"));
      case CLASS_CODECS ->
          own.stream().anyMatch(type -> program.find(type.name() + GeneratedCodec.SUFFIX) != null);
      case PARALLEL_STREAMS ->
          own.stream()
              .flatMap(type -> type.methods().stream())
              .anyMatch(ApplicationFacts::mayMakeParallelStream);
      case OVERRIDES -> crossing.hasOverrides();
      case SERIAL_CONSTRUCTORS -> crossing.needsSerializationConstructors();
    };
  }

  /** Nearly all who call {@code StreamSupport} pass the literal {@code false}. */
  private static boolean mayMakeParallelStream(MethodInfo method) {
    return method.instructions(AbstractInsnNode.class).stream()
        .anyMatch(
            instruction -> {
              Handle call = Site.targetOf(instruction);
              return call != null
                  && call.getOwner().equals("java/util/stream/StreamSupport")
                  && !(instruction instanceof MethodInsnNode
                      && method.origins().of(instruction, 0).stream()
                          .allMatch(origin -> origin.getOpcode() == Opcodes.ICONST_0));
            });
  }

  private void note(AbstractInsnNode instruction) {
    Handle call = Site.targetOf(instruction);
    if (call != null && calls.add(call)) {
      noteUse(call.getOwner(), call.getName());
      ClassInfo named = program.find(call.getOwner());
      MethodInfo resolved =
          named == null ? null : named.resolveMethod(call.getName() + call.getDesc());
      if (resolved != null && resolved.owner() != named) {
        noteUse(resolved.owner().name(), call.getName());
      }
    } else if (instruction instanceof FieldInsnNode field) {
      noteUse(field.owner, field.name);
    }
  }

  private void noteUse(String owner, @Nullable String member) {
    if (program.jdk().ownsPackageOf(owner)) {
      String name = owner.replace('/', '.');
      packages.add(name.substring(0, name.lastIndexOf('.')));
      facts.add(USES + name);
      if (member != null) {
        facts.add(USES + name + "#" + member);
        facts.add(USES + "#" + member);
      }
    }
  }
}
