package dev.genet.internal.model.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;
import org.objectweb.asm.signature.SignatureWriter;

/** A method's generic signature as a subclass sees it, with its supertypes' variables filled in. */
public final class InheritedSignature {
  private static final String OBJECT = "Ljava/lang/Object;";

  private InheritedSignature() {}

  public static @Nullable String of(ClassInfo subclass, MethodInfo method) {
    String signature = Signatures.wellFormed(method.node().signature);
    if (signature == null || method.owner() == subclass) {
      return signature;
    }
    Map<ClassInfo, Map<String, String>> bindings = new HashMap<>();
    bindings.put(subclass, Map.of());
    for (ClassInfo type : subclass.supertypes()) {
      Map<String, List<String>> arguments =
          supertypeArguments(type, bindings.getOrDefault(type, Map.of()));
      for (ClassInfo parent : type.supertypes()) {
        if (type.directSupertypeNames().contains(parent.name())) {
          bindings.putIfAbsent(
              parent, bind(parent, arguments.getOrDefault(parent.name(), List.of())));
        }
      }
    }
    Map<String, String> visible = new HashMap<>(bindings.getOrDefault(method.owner(), Map.of()));
    variablesOf(signature).forEach(visible::remove);
    return substitute(signature, visible);
  }

  private static Map<String, String> bind(ClassInfo type, List<String> arguments) {
    List<String> variables = variablesOf(Signatures.wellFormed(type.node().signature));
    Map<String, String> bound = new HashMap<>();
    for (int i = 0; i < variables.size(); i++) {
      bound.put(variables.get(i), i < arguments.size() ? arguments.get(i) : OBJECT);
    }
    return bound;
  }

  private static List<String> variablesOf(@Nullable String signature) {
    List<String> variables = new ArrayList<>();
    if (signature != null) {
      new SignatureReader(signature)
          .accept(
              new SignatureVisitor(Opcodes.ASM9) {
                @Override
                public void visitFormalTypeParameter(String name) {
                  variables.add(name);
                }
              });
    }
    return variables;
  }

  private static Map<String, List<String>> supertypeArguments(
      ClassInfo type, Map<String, String> bound) {
    String signature = Signatures.wellFormed(type.node().signature);
    if (signature == null) {
      return Map.of();
    }
    Map<String, List<SignatureWriter>> written = new HashMap<>();
    SignatureVisitor supertype =
        new SignatureVisitor(Opcodes.ASM9) {
          private List<SignatureWriter> arguments = new ArrayList<>();

          @Override
          public void visitClassType(String name) {
            arguments = new ArrayList<>();
            written.put(name, arguments);
          }

          @Override
          public SignatureVisitor visitTypeArgument(char wildcard) {
            arguments.add(new SignatureWriter());
            return arguments.get(arguments.size() - 1);
          }
        };
    new SignatureReader(substitute(signature, bound))
        .accept(
            new SignatureVisitor(Opcodes.ASM9) {
              @Override
              public SignatureVisitor visitSuperclass() {
                return supertype;
              }

              @Override
              public SignatureVisitor visitInterface() {
                return supertype;
              }
            });
    Map<String, List<String>> arguments = new HashMap<>();
    written.forEach(
        (name, writers) -> arguments.put(name, writers.stream().map(Object::toString).toList()));
    return arguments;
  }

  private static String substitute(String signature, Map<String, String> bound) {
    // No class name contains a brace, so they can mark the variables.
    SignatureWriter marked =
        new SignatureWriter() {
          @Override
          public void visitTypeVariable(String name) {
            super.visitTypeVariable(bound.containsKey(name) ? "{" + name + "}" : name);
          }
        };
    new SignatureReader(signature).accept(marked);
    return Pattern.compile("T\\{(.*?)};")
        .matcher(marked.toString())
        .replaceAll(use -> Matcher.quoteReplacement(bound.getOrDefault(use.group(1), OBJECT)));
  }
}
