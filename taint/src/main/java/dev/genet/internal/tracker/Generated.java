package dev.genet.internal.tracker;

import dev.genet.internal.tracker.weave.ClassWeaver;
import dev.genet.internal.tracker.weave.Rules;
import dev.genet.internal.tracker.weave.Summary;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/** The steps that weave a class as it is defined: lambdas, method handles, proxies and the like. */
public final class Generated {
  private static final Rules RULES = new RulesAtRunTime();

  private Generated() {}

  public static byte[] woven(byte[] bytes, int start, int length, int label) {
    byte[] own =
        start == 0 && length == bytes.length
            ? bytes
            : Arrays.copyOfRange(bytes, start, start + length);
    try {
      return ClassWeaver.isWoven(own) ? own : ClassWeaver.weave(own, RULES);
    } catch (RuntimeException e) {
      throw new ClassFormatError("The taint tracker cannot read or extend this class: " + e);
    } finally {
      Calls.take();
    }
  }

  public static ByteBuffer wovenBuffer(ByteBuffer buffer, int start, int length, int label) {
    byte[] bytes = new byte[length];
    buffer.get(start, bytes);
    bytes = woven(bytes, 0, length, label);
    return ByteBuffer.allocateDirect(bytes.length).put(bytes);
  }

  public static int sizeOf(Object bytes, int label) {
    return bytes instanceof ByteBuffer buffer ? buffer.capacity() : ((byte[]) bytes).length;
  }

  private static final class RulesAtRunTime extends Rules {
    private final Map<String, String> summaries = new HashMap<>();

    RulesAtRunTime() {
      super(Settings.width, Settings.implicit);
      for (String line : Settings.summaries.split("\n", -1)) {
        int tab = line.indexOf('\t');
        summaries.put(line.substring(0, tab), line.substring(tab + 1));
      }
    }

    @Override
    public @Nullable Summary summaryOf(MethodInsnNode call) {
      String text = summaries.get(keyOf(call.owner, call.name, call.desc));
      return text == null ? super.summaryOf(call) : Summary.parse(text);
    }
  }
}
