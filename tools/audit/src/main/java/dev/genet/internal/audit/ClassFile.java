package dev.genet.internal.audit;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.bcel.Const;
import org.apache.bcel.classfile.AnnotationEntry;
import org.apache.bcel.classfile.ClassParser;
import org.apache.bcel.classfile.Code;
import org.apache.bcel.classfile.ConstantPool;
import org.apache.bcel.classfile.ConstantUtf8;
import org.apache.bcel.classfile.Field;
import org.apache.bcel.classfile.FieldOrMethod;
import org.apache.bcel.classfile.JavaClass;
import org.apache.bcel.classfile.LineNumber;
import org.apache.bcel.classfile.Method;
import org.apache.bcel.classfile.Utility;

/** A class, as BCEL parses it. */
final class ClassFile {
  private static final Pattern GENETS = Pattern.compile("dev\\.genet\\.(internal\\..*|[^.]*)");

  final JavaClass parsed;
  final Map<Member, Method> methods = new LinkedHashMap<>();
  final Map<Member, Field> fields = new LinkedHashMap<>();

  private final Map<Member, Listing> listings = new HashMap<>();

  static ClassFile parse(byte[] bytes) throws IOException {
    return new ClassFile(new ClassParser(new ByteArrayInputStream(bytes), "a class file").parse());
  }

  /** In each text of the class, it first replaces {@code parts} and applies {@code then}. */
  static ClassFile parseRenamed(byte[] bytes, Map<String, String> parts, UnaryOperator<String> then)
      throws IOException {
    // A nested class's name starts with that of its outer class.
    Map<String, String> nestedFirst = new TreeMap<>(parts).descendingMap();
    JavaClass type = parse(bytes).parsed;
    ConstantPool pool = type.getConstantPool();
    for (int index = 1; index < pool.getLength(); index++) {
      if (pool.getConstantPool()[index] instanceof ConstantUtf8 constant) {
        String text = constant.getBytes();
        for (Map.Entry<String, String> part : nestedFirst.entrySet()) {
          text = text.replace(part.getKey(), part.getValue());
        }
        pool.setConstant(index, new ConstantUtf8(then.apply(text)));
      }
    }
    return parse(type.getBytes());
  }

  private ClassFile(JavaClass parsed) {
    this.parsed = parsed;
    for (Method method : parsed.getMethods()) {
      methods.put(new Member(name(), method.getName(), method.getSignature()), method);
    }
    Arrays.stream(parsed.getFields())
        .filter(field -> !(isWoven() && field.getName().endsWith(Tracking.SHADOW)))
        .forEach(
            field -> fields.put(new Member(name(), field.getName(), field.getSignature()), field));
  }

  String name() {
    return parsed.getClassName();
  }

  boolean isWoven() {
    return Tracking.isWoven(parsed);
  }

  boolean isInterface() {
    return parsed.isInterface();
  }

  boolean isGenets() {
    return isGenets(name());
  }

  static boolean isGenets(String name) {
    return GENETS.matcher(name).matches();
  }

  boolean declares(Member reference) {
    return methods.containsKey(reference.in(name())) || fields.containsKey(reference.in(name()));
  }

  Stream<String> directSupertypes() {
    return Stream.concat(
        Stream.of(parsed.getSuperclassName()), Arrays.stream(parsed.getInterfaceNames()));
  }

  Method methodOf(Member method) {
    return Objects.requireNonNull(methods.get(method));
  }

  /** What a declaration says beyond its name and type: its modifiers, and a field's constant. */
  String detailsOf(Member member) {
    Field field = fields.get(member);
    return field == null
        ? Integer.toString(methodOf(member).getAccessFlags())
        : field.getAccessFlags() + " " + field.getConstantValue();
  }

  /** Its modifiers, its supertypes and its annotations, as lines. */
  List<String> heading() {
    return Stream.of(
            Stream.of("modifiers " + Utility.accessToString(parsed.getAccessFlags(), true)),
            directSupertypes().map(parent -> "extends " + parent),
            textsOf(parsed.getAnnotationEntries()))
        .flatMap(lines -> lines)
        .toList();
  }

  /** Likewise for a member, with a field's constant. */
  List<String> headingOf(Member member) {
    Field field = fields.get(member);
    FieldOrMethod declared = field == null ? methodOf(member) : field;
    return Stream.of(
            Stream.of("modifiers " + Utility.accessToString(declared.getAccessFlags())),
            Stream.ofNullable(field == null ? null : field.getConstantValue())
                .map(value -> "= " + value),
            textsOf(declared.getAnnotationEntries()))
        .flatMap(lines -> lines)
        .toList();
  }

  private static Stream<String> textsOf(AnnotationEntry[] annotations) {
    return Arrays.stream(annotations).map(AnnotationEntry::toShortString);
  }

  /** Whether a field differs from this one of the original's only in not being final. */
  boolean isWithoutFinalIn(ClassFile other, Member member) {
    Field field = fields.get(member);
    return field != null
        && other
            .detailsOf(member)
            .equals((field.getAccessFlags() & ~Const.ACC_FINAL) + " " + field.getConstantValue());
  }

  Listing codeOf(Member method) {
    return listings.computeIfAbsent(method, key -> new Listing(parsed, methodOf(method)));
  }

  /** The methods that have more than a trap in place of their code. */
  Stream<Member> kept() {
    return methods.keySet().stream().filter(method -> !isTrap(method));
  }

  boolean hasCodeOf(Member method) {
    return declares(method) && !isTrap(method);
  }

  /** Most methods are too long to be one, and need no listing. */
  boolean isTrap(Member method) {
    Code code = methodOf(method).getCode();
    return code != null
        && code.getCode().length <= (isWoven() ? Listing.LONGEST_WOVEN_TRAP : Listing.LONGEST_TRAP)
        && codeOf(method).isTrap();
  }

  /** The source lines that have code, if the compiler recorded them. */
  long lines() {
    return methods.values().stream()
        .flatMap(method -> Stream.ofNullable(method.getLineNumberTable()))
        .flatMap(table -> Arrays.stream(table.getLineNumberTable()))
        .map(LineNumber::getLineNumber)
        .distinct()
        .count();
  }
}
