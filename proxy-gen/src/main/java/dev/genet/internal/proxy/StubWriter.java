package dev.genet.internal.proxy;

import dev.genet.internal.enclave.HostObject;
import dev.genet.internal.enclave.Shredded;
import dev.genet.internal.enclave.Tied;
import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Schema;
import dev.genet.internal.model.plan.Stub;
import dev.genet.internal.model.plan.Symbol;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Generates what the enclave's code gets in place of an object that stays on the host. */
public final class StubWriter {
  private static final Type TIE = Type.getType(HostObject.class);
  private static final String FIELD = "genet$host";
  private static final Method CALL = Method.getMethod("Object call(int, long[], Object[])");
  private static final Method EQUALS =
      Method.getMethod("boolean isEqual(int, Object, boolean, Object)");
  private static final Method TRAP = Method.getMethod("Error method(String)");

  private final Stub stub;
  private final Type self;
  private final @Nullable Flow flow;
  private final List<ClassInfo> types;
  private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);

  private StubWriter(Stub stub, Program classes) {
    this.stub = stub;
    self = Type.getObjectType(stub.name());
    flow = Flow.servedBy(stub.name());
    // A flow's stub has only its port, and a facade gives it the JDK's type.
    types =
        flow == null
            ? stub.types().stream().map(classes::get).toList()
            : List.of(classes.get(flow.port.replace('.', '/')));
  }

  /** Returns class files by internal name. */
  public static SortedMap<String, byte[]> generate(Schema schema, Program classes) {
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (Stub stub : schema.stubs()) {
      files.put(
          stub.name(),
          new StubWriter(stub, classes).write(classes.jdk().target().classFileVersion()));
    }
    return files;
  }

  /** It has no constructor, so none of its superclass's runs. */
  private byte[] write(int version) {
    out.visit(
        version,
        Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC | (flow == null ? 0 : Opcodes.ACC_PUBLIC),
        stub.name(),
        null,
        types.get(0).isInterface() ? "java/lang/Object" : types.get(0).name(),
        Stream.concat(
                types.stream().filter(ClassInfo::isInterface).map(ClassInfo::name),
                Stream.of(Type.getInternalName(Tied.class)))
            .toArray(String[]::new));
    out.visitField(
        Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT, FIELD, TIE.getDescriptor(), null, null);
    writeTie();
    for (int index = 0; index < stub.methods().size(); index++) {
      Symbol method = stub.methods().get(index).method();
      GeneratorAdapter code = begin(method.name() + method.descriptor());
      code.loadThis();
      code.getField(self, FIELD, TIE);
      code.push(index);
      if (code.getName().equals("equals") && method.descriptor().equals("(Ljava/lang/Object;)Z")) {
        writeEquals(code);
      } else {
        OperandCode operands = new OperandCode(code);
        int bits = operands.pushBits();
        operands.pushReferences(true);
        code.invokeVirtual(TIE, CALL);
        operands.returnResult(bits);
      }
      code.endMethod();
    }
    if (flow == null || !flow.isPipeline()) {
      stub.trapped().forEach(this::writeTrap);
    }
    return out.toByteArray();
  }

  private void writeTie() {
    GeneratorAdapter get = begin(FIELD + "()" + TIE.getDescriptor());
    get.loadThis();
    get.getField(self, FIELD, TIE);
    get.returnValue();
    get.endMethod();
    GeneratorAdapter set = begin(FIELD + "(" + TIE.getDescriptor() + ")V");
    set.loadThis();
    set.loadArg(0);
    set.putField(self, FIELD, TIE);
    set.returnValue();
    set.endMethod();
  }

  /** Collections compare a stub with whatever else they hold, which must not leave for that. */
  private void writeEquals(GeneratorAdapter code) {
    code.loadThis();
    code.push(false);
    for (ClassInfo type : types) {
      code.loadArg(0);
      code.instanceOf(Type.getObjectType(type.name()));
      code.visitInsn(Opcodes.IOR);
    }
    code.loadArg(0);
    code.invokeVirtual(TIE, EQUALS);
    code.returnValue();
  }

  private void writeTrap(String signature) {
    ClassInfo type =
        types.stream()
            .filter(each -> each.resolveMethod(signature) != null)
            .findFirst()
            .orElseThrow();
    GeneratorAdapter code = begin(signature);
    code.push((flow == null ? type : flow.shownAs()) + "#" + code.getName());
    code.invokeStatic(Type.getType(Shredded.class), TRAP);
    code.throwException();
    code.endMethod();
  }

  private GeneratorAdapter begin(String signature) {
    int parenthesis = signature.indexOf('(');
    return new GeneratorAdapter(
        Opcodes.ACC_PUBLIC,
        new Method(signature.substring(0, parenthesis), signature.substring(parenthesis)),
        null,
        null,
        out);
  }
}
