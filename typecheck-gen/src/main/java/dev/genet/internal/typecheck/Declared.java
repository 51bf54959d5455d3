package dev.genet.internal.typecheck;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.InheritedSignature;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Signatures;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;

/** The classes that a declaration says its values, and the values inside those, belong to. */
final class Declared {
  static final String OBJECT = "java/lang/Object";

  private static final Set<String> NAMES_ONLY = Set.of("java/lang/Class", "java/util/Comparator");

  private final Program program;
  private final Set<String> classes = new LinkedHashSet<>();

  /** Whether a type variable stands for what its class's users declare, and so adds nothing. */
  private final boolean variablesAreCovered;

  private Declared(Program program, boolean variablesAreCovered) {
    this.program = program;
    this.variablesAreCovered = variablesAreCovered;
  }

  static Set<String> ofField(Program program, FieldInfo field) {
    Declared declared = new Declared(program, true);
    String signature = Signatures.wellFormed(field.node().signature);
    new SignatureReader(signature != null ? signature : field.node().desc)
        .acceptType(declared.new Use(field.type()));
    return declared.classes;
  }

  /** What a class puts in for its supertypes' variables, as in {@code extends ArrayList<Item>}. */
  static Set<String> ofSuperclass(Program program, ClassInfo type) {
    Declared declared = new Declared(program, true);
    String signature = Signatures.wellFormed(type.node().signature);
    new SignatureReader(signature != null ? signature : "L" + type.node().superName + ";")
        .accept(
            new SignatureVisitor(Opcodes.ASM9) {
              @Override
              public SignatureVisitor visitSuperclass() {
                return declared.new Use(Type.VOID_TYPE);
              }
            });
    if (!declared.classes.isEmpty()) {
      declared.classes.remove(declared.classes.iterator().next());
    }
    return declared.classes;
  }

  /** One set for each parameter, and a last one for the result. */
  static List<Set<String>> ofEntryMethod(Program program, BoundaryMethod entryMethod) {
    String descriptor = entryMethod.method().descriptor();
    List<Type> erased = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
    erased.add(Type.getReturnType(descriptor));
    String signature = InheritedSignature.of(entryMethod.entry(), entryMethod.method());
    List<Set<String>> generic = signature == null ? List.of() : read(program, signature, erased);
    // A signature leaves out parameters that the compiler added, such as an outer instance.
    return generic.size() == erased.size() ? generic : read(program, descriptor, erased);
  }

  private static List<Set<String>> read(Program program, String signature, List<Type> erased) {
    List<Set<String>> sets = new ArrayList<>();
    new SignatureReader(signature)
        .accept(
            new SignatureVisitor(Opcodes.ASM9) {
              @Override
              public SignatureVisitor visitParameterType() {
                Declared declared = new Declared(program, false);
                sets.add(declared.classes);
                return declared.new Use(erased.get(Math.min(sets.size(), erased.size()) - 1));
              }

              @Override
              public SignatureVisitor visitReturnType() {
                return visitParameterType();
              }
            });
    return sets;
  }

  /** One use of a type. */
  private final class Use extends SignatureVisitor {
    private final Type erased;
    private String name = "";
    private boolean hasArguments;

    Use(Type erased) {
      super(Opcodes.ASM9);
      this.erased = erased.getSort() == Type.ARRAY ? erased.getElementType() : erased;
    }

    @Override
    public void visitTypeVariable(String variable) {
      if (!variablesAreCovered) {
        classes.add(erased.getSort() == Type.OBJECT ? erased.getInternalName() : OBJECT);
      }
    }

    @Override
    public void visitClassType(String className) {
      name = className;
    }

    @Override
    public void visitInnerClassType(String inner) {
      classes.remove(name);
      name += '$' + inner;
    }

    @Override
    public void visitTypeArgument() {
      // Like "? super", a bare wildcard can hold any object.
      visitTypeArgument(SUPER);
    }

    @Override
    public SignatureVisitor visitTypeArgument(char wildcard) {
      classes.add(name);
      hasArguments = true;
      if (NAMES_ONLY.contains(name)) {
        return new SignatureVisitor(Opcodes.ASM9) {};
      }
      if (wildcard == SUPER) {
        classes.add(OBJECT);
      }
      return new Use(Type.VOID_TYPE);
    }

    @Override
    public void visitEnd() {
      classes.add(name);
      ClassInfo type = program.find(name);
      String signature = type == null ? null : type.node().signature;
      boolean raw = !hasArguments && signature != null && signature.startsWith("<");
      if (raw && !NAMES_ONLY.contains(name)) {
        classes.add(OBJECT);
      }
    }
  }
}
