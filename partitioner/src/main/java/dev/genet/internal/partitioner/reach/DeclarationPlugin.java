package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.SerialVersion;
import dev.genet.internal.model.plan.Cause;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;

/**
 * Keeps what the JVM and reflection need to make sense of a kept declaration: supertypes, nests,
 * signatures and annotations, and the members by which the JDK uses enums and records.
 */
public final class DeclarationPlugin implements Plugin {
  private final Solver solver;

  public DeclarationPlugin(Solver solver) {
    this.solver = solver;
  }

  @Override
  public void onKept(Item item) {
    Reason named = new Reason(Cause.NAMED_IN_DECLARATION, item);
    if (item instanceof MethodInfo method) {
      MethodNode node = method.node();
      solver.mentionAllIn(node.desc, named);
      node.exceptions.forEach(name -> solver.mention(name, named));
      signature(node.signature, named);
      annotations(item, node.visibleAnnotations);
      annotations(item, node.visibleTypeAnnotations);
      annotationValue(item, node.annotationDefault);
      Stream.ofNullable(node.visibleParameterAnnotations)
          .flatMap(Arrays::stream)
          .forEach(list -> annotations(item, list));
    } else if (item instanceof FieldInfo field) {
      solver.mentionAllIn(field.node().desc, named);
      signature(field.node().signature, named);
      annotations(item, field.node().visibleAnnotations);
      annotations(item, field.node().visibleTypeAnnotations);
    } else {
      declaration(item.owner(), named);
      implicitMembers(item.owner());
    }
  }

  @Override
  public void onInstantiated(ClassInfo type) {
    if (type.isRecord()) {
      Reason reason = new Reason(Cause.ENUM_OR_RECORD, type);
      String parameters =
          componentsOf(type).stream()
              .map(component -> component.descriptor)
              .collect(Collectors.joining());
      Stream.ofNullable(type.declared(MethodInfo.CONSTRUCTOR + "(" + parameters + ")V"))
          .forEach(method -> solver.reach(method, reason));
    }
  }

  private void declaration(ClassInfo type, Reason named) {
    ClassNode node = type.node();
    type.directSupertypeNames()
        .forEach(name -> solver.mention(name, new Reason(Cause.SUPERTYPE, type)));
    signature(node.signature, named);
    annotations(type, node.visibleAnnotations);
    annotations(type, node.visibleTypeAnnotations);
    Stream.ofNullable(node.nestHostClass).forEach(name -> solver.mention(name, named));
    Stream.ofNullable(node.permittedSubclasses)
        .flatMap(List::stream)
        .forEach(name -> solver.mention(name, named));
    for (InnerClassNode inner : node.innerClasses) {
      if (inner.name.equals(node.name) && inner.outerName != null) {
        solver.mention(inner.outerName, named);
      }
    }
    ClassInfo enclosing = node.outerClass == null ? null : solver.mention(node.outerClass, named);
    MethodInfo enclosingMethod =
        enclosing == null ? null : enclosing.declared(node.outerMethod + node.outerMethodDesc);
    if (enclosingMethod != null) {
      solver.keep(enclosingMethod, named);
    }
    ClassInfo packageInfo = solver.program.find(type.packageName() + "/package-info");
    if (packageInfo != null) {
      solver.keep(packageInfo, named);
    }
  }

  private void implicitMembers(ClassInfo type) {
    Reason reason = new Reason(Cause.ENUM_OR_RECORD, type);
    if (type.isEnum()) {
      Stream.ofNullable(type.declared("values()[L" + type.name() + ";"))
          .forEach(values -> solver.reach(values, reason));
    }
    for (RecordComponentNode component : componentsOf(type)) {
      annotations(type, component.visibleAnnotations);
      Stream.ofNullable(type.resolveField(component.name, component.descriptor))
          .forEach(field -> solver.keep(field, reason));
      Stream.ofNullable(type.declared(component.name + "()" + component.descriptor))
          .forEach(accessor -> solver.use(accessor, reason));
    }
    if (type.has(Opcodes.ACC_ANNOTATION)) {
      solver.use(type, new Reason(Cause.ANNOTATION, type));
    }
    type.fields().stream()
        .filter(field -> field.name().equals(SerialVersion.FIELD))
        .forEach(field -> solver.keep(field, new Reason(Cause.SERIALIZATION, type)));
  }

  private static List<RecordComponentNode> componentsOf(ClassInfo type) {
    return Objects.requireNonNullElse(type.node().recordComponents, List.of());
  }

  private void signature(@Nullable String signature, Reason named) {
    Declaration.classNamesIn(signature).forEach(name -> solver.mention(name, named));
  }

  private void annotations(Item holder, @Nullable List<? extends AnnotationNode> annotations) {
    annotationValue(holder, annotations);
  }

  private void annotationValue(Item holder, @Nullable Object value) {
    Reason reason = new Reason(Cause.ANNOTATION, holder);
    if (value instanceof AnnotationNode annotation) {
      // The JVM passes over an annotation whose class is absent, so that is no missing dependency.
      if (solver.program.find(Type.getType(annotation.desc).getInternalName()) != null) {
        solver.mentionAllIn(annotation.desc, reason);
        annotationValue(holder, annotation.values);
      }
    } else if (value instanceof List<?> values) {
      values.forEach(element -> annotationValue(holder, element));
    } else if (value instanceof Type type) {
      solver.mention(type, reason);
    } else if (value instanceof String[] enumConstant) {
      solver.mentionAllIn(enumConstant[0], reason);
    }
  }
}
