package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * What a call does to labels, as steps before and after it. {@code flows.txt} explains the
 * notation. Here it is resolved: a step is {@code [target=]Class@name@descriptor@operand,…}, and a
 * field is {@code argument.owner.name.descriptor}.
 */
public final class Summary {
  /** What the callee sees of the arguments' labels. */
  public enum Kind {
    KERNEL,
    OPAQUE,
    AROUND,
    LEAF
  }

  static final class Step {
    final @Nullable String target;
    final String owner;
    final String name;
    final String descriptor;
    final String[] operands;

    Step(String text) {
      int equals = text.indexOf('=');
      target = equals < 0 ? null : text.substring(0, equals);
      String[] parts = text.substring(equals + 1).split("@", -1);
      owner = parts[0];
      name = parts[1];
      descriptor = parts[2];
      operands = parts[3].isEmpty() ? new String[0] : parts[3].split(",", -1);
    }
  }

  public final Kind kind;
  final List<Step> before = new ArrayList<>();
  final List<Step> after = new ArrayList<>();

  private Summary(Kind kind) {
    this.kind = kind;
  }

  public static Summary parse(String text) {
    String[] words = text.split(" ", -1);
    Summary summary = new Summary(Kind.values()[Integer.parseInt(words[0])]);
    List<Step> steps = summary.before;
    for (int i = 1; i < words.length; i++) {
      if (words[i].equals("|")) {
        steps = summary.after;
      } else {
        steps.add(new Step(words[i]));
      }
    }
    return summary;
  }

  /** For the call by which a method handle reaches a static method, which may be native. */
  static @Nullable Summary ofLinker(String descriptor) {
    Summary summary = new Summary(Kind.AROUND);
    Type[] parameters = Type.getArgumentTypes(descriptor);
    int member = parameters.length - 1;
    for (int i = 0; i < member; i++) {
      if (Code.isReference(parameters[i])) {
        String rest = "@(Ljava/lang/Object;Ljava/lang/Object;I)I@" + member + "," + i;
        summary.before.add(new Step("Natives@nativeReaches" + rest));
        summary.after.add(new Step("Natives@nativeStains" + rest));
      }
    }
    summary.after.add(new Step("Natives@ifNative@(Ljava/lang/Object;II)I@" + member + ",'r"));
    return summary.before.isEmpty() ? null : summary;
  }
}
