package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** One cell for each field, whichever object has it. */
final class Fields {
  private final Assumptions assumptions;
  private final Values values;
  private final Solver solver;
  private final Map<FieldInfo, Cell> cells = new HashMap<>();

  Fields(Assumptions assumptions, Values values, Solver solver) {
    this.assumptions = assumptions;
    this.values = values;
    this.solver = solver;
  }

  /** Returns what the field may hold. {@code written} is null for a read. */
  Cell access(MethodInfo user, FieldInsnNode access, @Nullable Cell written) {
    Reason named = new Reason(Cause.NAMED_IN_CODE, user);
    solver.mentionAllIn(access.desc, named);
    ClassInfo owner = solver.mention(access.owner, named);
    FieldInfo field = owner == null ? null : owner.resolveField(access.name, access.desc);
    if (field == null) {
      // It may be one that weaving adds.
      Stream.ofNullable(written).forEach(Cell::escape);
      return values.unknown(Type.getType(access.desc));
    }
    solver.accessFollowed(field, new Reason(Cause.ACCESSED, user));
    if (written != null) {
      written.flowTo(cellOf(field));
    }
    Cell fixed = values.cellOfFixed(assumptions.fixedResultOf(field));
    return fixed == null ? cellOf(field) : fixed;
  }

  /** Code that the analysis does not see may read it, and write it unless it is a constant. */
  void expose(FieldInfo field) {
    Cell cell = cellOf(field);
    cell.escape();
    if (!isConstant(field)) {
      cell.addUnknown();
    }
  }

  private Cell cellOf(FieldInfo field) {
    Cell cell = cells.get(field);
    if (cell == null) {
      cell = values.newCell(field.type());
      cells.put(field, cell);
      if (field.node().value != null && field.isStatic()) {
        values.cellOfConstant(field.node().value).flowTo(cell);
      } else if (field.type().getSort() >= Type.ARRAY) {
        cell.add(values.nothing);
      } else if (!isConstant(field)) {
        cell.add(values.constant(0));
      }
      if (assumptions.hasUnseenUsers(field)) {
        expose(field);
      }
    }
    return cell;
  }

  /** What an initializer assigns is not followed if that stays whole. */
  private boolean isConstant(FieldInfo field) {
    MethodInfo initializer = field.owner().initializer();
    return field.isStatic()
        && field.has(Opcodes.ACC_FINAL)
        && !assumptions.varies(field)
        && (initializer == null || !assumptions.staysWhole(initializer));
  }
}
