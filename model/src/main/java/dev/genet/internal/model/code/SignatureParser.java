package dev.genet.internal.model.code;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;

/** Turns the text of a generic signature (JVMS 4.7.9.1) into a {@link Declaration}. */
final class SignatureParser extends SignatureVisitor {
  private final Map<String, List<Generic>> variables = new LinkedHashMap<>();
  private final List<Generic> types = new ArrayList<>();
  private final List<Generic> thrown = new ArrayList<>();
  private final Set<String> withoutClassBound = new HashSet<>();
  private String variable = "";
  private List<Generic> bounds = new ArrayList<>();

  private SignatureParser() {
    super(Opcodes.ASM9);
  }

  /** A field's signature reads as that of a class with one supertype. Null if it is malformed. */
  static @Nullable Declaration parse(String signature) {
    SignatureParser parser = new SignatureParser();
    try {
      new SignatureReader(signature).accept(parser);
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return null;
    }
    return new Declaration(parser.variables, parser.types, parser.thrown, parser.withoutClassBound);
  }

  @Override
  public void visitFormalTypeParameter(String name) {
    variable = name;
    bounds = new ArrayList<>();
    variables.put(name, bounds);
    withoutClassBound.add(name);
  }

  @Override
  public SignatureVisitor visitClassBound() {
    withoutClassBound.remove(variable);
    return visitInterfaceBound();
  }

  @Override
  public SignatureVisitor visitInterfaceBound() {
    return new TypeReader(bounds::add);
  }

  @Override
  public SignatureVisitor visitExceptionType() {
    return new TypeReader(thrown::add);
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

  private static final class TypeReader extends SignatureVisitor {
    private final Consumer<Generic> done;
    private final List<Generic> arguments = new ArrayList<>();
    private String name = "";
    private Generic.@Nullable Named outer;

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
      outer = new Generic.Named(name, List.copyOf(arguments), outer);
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
      done.accept(new Generic.Named(name, List.copyOf(arguments), outer));
    }
  }
}
