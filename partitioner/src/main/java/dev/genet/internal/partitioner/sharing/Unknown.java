package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapAnalysis;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Pointer;
import dev.genet.internal.typecheck.heap.Side;
import dev.genet.internal.typecheck.heap.Slot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** An object from code that is not analysed, or something below one. */
final class Unknown extends HeapObject {
  private static final int DEEPEST_CONTENTS = 2;

  /** The same for the objects that one piece of code gets on either side. */
  final List<Object> name;

  private final ProgramAnalysis analysis;
  private final Map<List<Object>, Unknown> relatives;
  private final Object origin;
  private final @Nullable FieldInfo field;
  private final int depth;

  Unknown(ProgramAnalysis analysis, Type type, Side side, @Nullable Point birth, Object origin) {
    super(type, false, side, birth);
    this.analysis = analysis;
    this.origin = origin;
    relatives = new HashMap<>(2);
    field = null;
    depth = 0;
    name = List.of(origin);
  }

  private Unknown(
      Unknown parent, Type type, @Nullable FieldInfo field, int depth, List<Object> name) {
    super(type, false, parent.side, parent.birth);
    analysis = parent.analysis;
    origin = parent.origin;
    relatives = parent.relatives;
    this.field = field;
    this.depth = depth;
    this.name = name;
  }

  @Override
  protected void fill(Object key, Pointer into) {
    if (key instanceof FieldInfo part && !Heap.isValue(part.type())) {
      HeapObject entry = analysis.entryObjectOf(part.type());
      into.add(entry != null ? entry : relative(part.type(), part, 0));
    } else if (key == Slot.CONTENTS && depth < DEEPEST_CONTENTS) {
      Type element =
          type.getSort() == Type.ARRAY
              ? Type.getType(type.getDescriptor().substring(1))
              : HeapAnalysis.OBJECT;
      if (!Heap.isValue(element)) {
        into.add(relative(element, field, depth + 1));
      }
    }
  }

  /** Only the last field counts, so that a recursive type has an end. */
  private Unknown relative(Type of, @Nullable FieldInfo below, int levels) {
    return relatives.computeIfAbsent(
        List.of(origin, below == null ? "" : below, levels),
        key -> new Unknown(this, of, below, levels, key));
  }
}
