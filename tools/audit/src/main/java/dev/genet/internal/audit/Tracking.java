package dev.genet.internal.audit;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.bcel.Const;
import org.apache.bcel.classfile.ConstantUtf8;
import org.apache.bcel.classfile.JavaClass;

/** What taint tracking adds to a class, as docs/formats.md gives it. */
final class Tracking {
  static final String SHADOW = "$taint";

  private static final String PACKAGE = "dev.genet.internal.tracker.";
  private static final String SEAM = "dev.genet.internal.wire.Secrecy";
  private static final String STUBS = "dev/genet/internal/tracker/jdk/";
  private static final String ASM = "org/objectweb/asm/";
  private static final String OWN_ASM = "dev/genet/internal/tracker/asm/";
  private static final int LAST_WITH_ASM = 21;
  private static final Set<String> INJECTED =
      Set.of("transit", "request", "instanceShadows", "staticShadows", "shape");

  private static final Map<String, String> LINKED =
      Map.of(
          STUBS + "JdkThread",
          "java/lang/Thread",
          STUBS + "JdkClass",
          "java/lang/Class",
          STUBS + "JdkUnsafe",
          "jdk/internal/misc/Unsafe",
          "dev/genet/internal/tracker/seam/",
          "dev/genet/internal/wire/");

  private Tracking() {}

  static boolean isWoven(JavaClass type) {
    return type.getConstantPool().getConstant(1) instanceof ConstantUtf8 first
        && first.getBytes().equals("dev.genet.woven");
  }

  /**
   * Apart from those on variables. None branches, and none writes to anything of the original's.
   */
  static boolean mayHaveAdded(short opcode, String text) {
    return switch (opcode) {
      case Const.BIPUSH,
          Const.LDC,
          Const.LDC_W,
          Const.IOR,
          Const.IXOR,
          Const.LOR,
          Const.IAND,
          Const.I2L,
          Const.L2I,
          Const.LSHL,
          Const.LUSHR,
          Const.ARRAYLENGTH,
          Const.CHECKCAST,
          Const.GETFIELD ->
          true;
      case Const.GETSTATIC, Const.PUTSTATIC, Const.PUTFIELD -> text.endsWith(SHADOW + "B");
      case Const.INVOKESTATIC -> text.startsWith("invokestatic " + PACKAGE);
      default ->
          (opcode >= Const.ICONST_M1 && opcode <= Const.LCONST_0)
              || (opcode >= Const.POP && opcode <= Const.SWAP);
    };
  }

  /** For a reader: those of the added instructions that no compiler writes. */
  static boolean looksAdded(short opcode, String text, int variable, int firstAdded) {
    return (variable >= firstAdded && variable != Integer.MAX_VALUE)
        || text.endsWith(SHADOW + "B")
        || (opcode == Const.INVOKESTATIC && mayHaveAdded(opcode, text));
  }

  static boolean declassifies(Member called) {
    return called.owner().equals(PACKAGE + "Declassifier")
        || (called.owner().equals(PACKAGE + "Steps") && called.name().equals("declassified"));
  }

  static boolean isTracker(ClassFile type) {
    return type.name().startsWith(PACKAGE) || (type.isWoven() && type.name().startsWith(SEAM));
  }

  /** The tracker brings ASM along where the JDK has none. */
  static boolean isOwnAsm(ClassFile type) {
    return type.name().startsWith(OWN_ASM.replace('/', '.'));
  }

  /** The build writes its fields from genet.xml. */
  static boolean isSettings(ClassFile type) {
    return type.name().equals(PACKAGE + "Settings")
        && type.methods.keySet().stream().allMatch(method -> method.name().equals("<init>"));
  }

  /** Where this tool has its own copy of a class of the tracker. */
  static String fileOf(ClassFile type) {
    return type.name()
            .replace(SEAM, PACKAGE + "seam.Secrecy")
            .replace('.', '/')
            .replace(OWN_ASM, ASM)
        + ".class";
  }

  /** Gives that copy the JDK's internal names, against which it could not be compiled. */
  static ClassFile link(byte[] own, int release) throws IOException {
    Map<String, String> names = new HashMap<>(LINKED);
    names.put(ASM, release <= LAST_WITH_ASM ? "jdk/internal/" + ASM : OWN_ASM);

    return ClassFile.parseRenamed(
        own, names, text -> INJECTED.contains(text) ? text + SHADOW : text);
  }
}
