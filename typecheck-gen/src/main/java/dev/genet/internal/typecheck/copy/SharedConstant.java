package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.wire.Constant;
import org.objectweb.asm.Type;

/**
 * A static final field that both sides can read, and whose value may be deeply immutable.
 *
 * @param type the class of its value if that is {@code exact}, and else a supertype
 * @param readByHost whether the host's code is seen to read it
 * @param exposed whether code that the build does not see could
 */
public record SharedConstant(
    FieldInfo field, Type type, boolean exact, boolean readByHost, boolean exposed) {
  public Constant toTable() {
    return new Constant(field.owner().toString(), field.name(), type.getClassName());
  }

  /** Whether its value may be one of a class, or of what a JDK codec rebuilds as that class. */
  public boolean mayBeA(ClassInfo crossing, Program program) {
    ClassInfo known = program.classOf(type);
    return known != null
        && (known == crossing
            || (!exact && crossing.supertypes().contains(known))
            || (crossing.isPlatform()
                && crossing.isAbstract()
                && known.isPlatform()
                && known.supertypes().contains(crossing)));
  }
}
