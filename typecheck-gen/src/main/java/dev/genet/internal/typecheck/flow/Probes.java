package dev.genet.internal.typecheck.flow;

import dev.genet.internal.typecheck.flow.PointerProgram.FieldSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Notes, in fields of their own, how the program uses the objects that may stay on the host: what
 * each call passes and returns, and where an object meets an instruction that no stub can serve.
 */
final class Probes {
  /** In place of an argument's index. */
  static final int RESULT = -1;

  private record Operand(String signature, int index) {}

  private final PointerSymbols symbols;
  private final Set<String> signatures;
  private final Set<AbstractInsnNode> watched;
  private final Map<Object, FieldSymbol> fields = new HashMap<>();

  Probes(PointerSymbols symbols, WholeProgram.Watched watched) {
    this.symbols = symbols;
    signatures = watched.signatures();
    this.watched = watched.instructions();
  }

  void note(Call call, @Nullable Variable result) {
    String signature = call.name() + call.descriptor();
    if (signatures.contains(signature)) {
      store(call.body(), call.receiver(), new Operand(signature, RESULT), result);
      for (int i = 0; i < call.arguments().size(); i++) {
        store(call.body(), call.receiver(), new Operand(signature, i), call.arguments().get(i));
      }
    }
  }

  boolean watches(AbstractInsnNode instruction) {
    return watched.contains(instruction);
  }

  /** Marks the objects that an instruction works on, with any object at all. */
  void note(Body body, AbstractInsnNode instruction, @Nullable Variable subject, Variable mark) {
    store(body, subject, instruction, mark);
  }

  @Nullable FieldSymbol fieldOf(String signature, int index) {
    return fields.get(new Operand(signature, index));
  }

  @Nullable FieldSymbol fieldOf(AbstractInsnNode instruction) {
    return fields.get(instruction);
  }

  private void store(Body body, @Nullable Variable holder, Object key, @Nullable Variable value) {
    if (holder != null && value != null) {
      body.store(
          holder, fields.computeIfAbsent(key, any -> symbols.newField(symbols.root, false)), value);
    }
  }
}
