package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.bcel.classfile.Attribute;
import org.apache.bcel.classfile.ConstantPool;
import org.apache.bcel.classfile.Field;
import org.apache.bcel.classfile.Method;
import org.apache.bcel.classfile.Record;
import org.apache.bcel.classfile.RecordComponentInfo;

/** The fields of a class in the order in which they cross, as enclave.jar's classes show them. */
final class CrossingFields {
  private static final Set<String> CONTAINERS =
      Set.of("java.util.Collection", "java.util.Map", "java.util.Map$Entry");

  final List<Member> all;

  private final Enclave enclave;
  private final ClassFile type;
  private final List<ClassFile> own = new ArrayList<>();
  private final List<ClassFile> ofJdk = new ArrayList<>();

  CrossingFields(Enclave enclave, ClassFile type) {
    this.enclave = enclave;
    this.type = type;
    Set<String> lineage = new HashSet<>();
    for (ClassFile next = type;
        next != null && lineage.add(next.name());
        next = enclave.classes.get(next.parsed.getSuperclassName())) {
      if (enclave.isJdks(next)) {
        ofJdk.add(next);
      } else if (!enclave.isInModule(next)) {
        own.add(next);
      }
    }
    all = isRecord() ? components() : fieldsOf(own);
  }

  boolean isRecord() {
    return type.parsed.getSuperclassName().equals("java.lang.Record");
  }

  boolean isTransient(Member field) {
    ClassFile owner = enclave.classes.get(field.owner());
    Field declared = owner == null ? null : owner.fields.get(field);
    return declared != null && declared.isTransient();
  }

  /** The text from which the codec's table is made. */
  String text() {
    Stream<Member> fields = all.stream();
    Stream<Method> methods =
        own.stream()
            .flatMap(owner -> owner.methods.values().stream())
            .filter(method -> !method.isStatic() && !method.isPrivate())
            .filter(method -> !method.getName().equals("<init>"));
    if (inheritsState()) {
      fields = Stream.concat(fields, fieldsOf(ofJdk).stream());
    } else {
      methods = methods.filter(this::isOwnHashOfRecord);
    }
    return Stream.concat(
            fields.map(this::textOf),
            methods.map(Method::getName).distinct().sorted().map(name -> "/" + name + "/()"))
        .collect(Collectors.joining("/"));
  }

  private boolean inheritsState() {
    if (ofJdk.isEmpty()) {
      return false;
    }
    Set<String> supertypes = enclave.supertypesOf(ofJdk.get(0).name());
    return supertypes.contains("java.lang.Throwable")
        || (!ofJdk.get(0).parsed.isAbstract()
            && CONTAINERS.stream().anyMatch(supertypes::contains));
  }

  private boolean isOwnHashOfRecord(Method method) {
    return isRecord()
        && !method.isFinal()
        && (method.getName() + method.getSignature()).equals("hashCode()I");
  }

  private String textOf(Member field) {
    long namesakes =
        Stream.ofNullable(enclave.classes.get(field.owner()))
            .flatMap(owner -> owner.fields.keySet().stream())
            .filter(other -> other.name().equals(field.name()))
            .count();
    return String.join(
        "/",
        field.owner(),
        (namesakes > 1 ? "." : "") + field.name(),
        field.descriptor().replace('/', '.'));
  }

  private List<Member> components() {
    ConstantPool pool = type.parsed.getConstantPool();
    List<Member> components = new ArrayList<>();
    for (Attribute attribute : type.parsed.getAttributes()) {
      if (attribute instanceof Record record) {
        for (RecordComponentInfo component : record.getComponents()) {
          components.add(
              new Member(
                  type.name(),
                  pool.getConstantUtf8(component.getIndex()).getBytes(),
                  pool.getConstantUtf8(component.getDescriptorIndex()).getBytes()));
        }
      }
    }
    return components;
  }

  private static List<Member> fieldsOf(List<ClassFile> owners) {
    List<Member> fields = new ArrayList<>();
    for (ClassFile owner : owners) {
      owner.fields.entrySet().stream()
          .filter(field -> !field.getValue().isStatic())
          .map(Map.Entry::getKey)
          .sorted(Comparator.comparing(Member::name))
          .forEachOrdered(fields::add);
    }
    return fields;
  }
}
