package dev.genet.internal.typecheck.generic;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Signatures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;

/**
 * The parsed signature of a class, a method or a field.
 *
 * @param variables in order, each with its bounds
 * @param types a class's direct supertypes, a method's parameters and result, or a field's type
 */
public record Declaration(Map<String, List<Generic>> variables, List<Generic> types) {
  public static Declaration of(ClassInfo type) {
    return parse(
        type.node().signature,
        type.directSupertypeNames().stream().map(Type::getObjectType).toList());
  }

  public static Declaration of(MethodInfo method) {
    List<Type> erased = new ArrayList<>(List.of(Type.getArgumentTypes(method.descriptor())));
    erased.add(Type.getReturnType(method.descriptor()));
    return parse(method.node().signature, erased);
  }

  public static Declaration of(FieldInfo field) {
    String signature = field.node().signature;
    return parse(signature == null ? null : "()" + signature, List.of(field.type()));
  }

  /** A method's result, or a field's type. */
  public Generic result() {
    return types.get(types.size() - 1);
  }

  /**
   * The erasure stands in for a signature that is malformed, or that leaves out parameters which
   * the compiler added.
   */
  private static Declaration parse(@Nullable String signature, List<Type> erased) {
    Reader reader = new Reader();
    if (Signatures.wellFormed(signature) != null) {
      new SignatureReader(signature).accept(reader);
    }
    return reader.types.size() == erased.size()
        ? new Declaration(reader.variables, reader.types)
        : new Declaration(Map.of(), erased.stream().map(Generic::of).toList());
  }

  private static final class Reader extends SignatureVisitor {
    final Map<String, List<Generic>> variables = new LinkedHashMap<>();
    final List<Generic> types = new ArrayList<>();
    private List<Generic> bounds = new ArrayList<>();

    Reader() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitFormalTypeParameter(String name) {
      bounds = new ArrayList<>();
      variables.put(name, bounds);
    }

    @Override
    public SignatureVisitor visitClassBound() {
      return new TypeReader(bounds::add);
    }

    @Override
    public SignatureVisitor visitInterfaceBound() {
      return visitClassBound();
    }

    @Override
    public SignatureVisitor visitSuperclass() {
      return new TypeReader(types::add);
    }

    @Override
    public SignatureVisitor visitInterface() {
      return visitSuperclass();
    }

    @Override
    public SignatureVisitor visitParameterType() {
      return visitSuperclass();
    }

    @Override
    public SignatureVisitor visitReturnType() {
      return visitSuperclass();
    }
  }

  private static final class TypeReader extends SignatureVisitor {
    private final Consumer<Generic> done;
    private final List<Generic> arguments = new ArrayList<>();
    private String name = "";

    TypeReader(Consumer<Generic> done) {
      super(Opcodes.ASM9);
      this.done = done;
    }

    @Override
    public void visitBaseType(char descriptor) {
      done.accept(new Generic.Primitive(Type.getType(String.valueOf(descriptor))));
    }

    @Override
    public void visitTypeVariable(String variable) {
      done.accept(new Generic.Variable(variable));
    }

    @Override
    public SignatureVisitor visitArrayType() {
      return new TypeReader(component -> done.accept(new Generic.ArrayOf(component)));
    }

    @Override
    public void visitClassType(String className) {
      name = className;
    }

    @Override
    public void visitInnerClassType(String inner) {
      name += '$' + inner;
      arguments.clear();
    }

    @Override
    public void visitTypeArgument() {
      arguments.add(new Generic.Wildcard(null, null));
    }

    @Override
    public SignatureVisitor visitTypeArgument(char wildcard) {
      return new TypeReader(
          type ->
              arguments.add(
                  switch (wildcard) {
                    case EXTENDS -> new Generic.Wildcard(type, null);
                    case SUPER -> new Generic.Wildcard(null, type);
                    default -> type;
                  }));
    }

    @Override
    public void visitEnd() {
      done.accept(new Generic.Named(name, List.copyOf(arguments)));
    }
  }
}
