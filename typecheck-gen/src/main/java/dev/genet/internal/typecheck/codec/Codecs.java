package dev.genet.internal.typecheck.codec;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.genet.internal.codec.GeneratedCodec;
import dev.genet.internal.codec.HostCodecs;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Schema;
import dev.genet.internal.wire.ListedClass;
import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;

/**
 * The codecs of one build.
 *
 * @param ofEnclave class files by internal name
 * @param ofHost as {@link HostCodecs} takes them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Codecs(SortedMap<String, byte[]> ofEnclave, byte[] ofHost) {
  public static Codecs generate(Schema schema, KeptCode kept, Program classes) {
    SortedMap<String, byte[]> ofEnclave = new TreeMap<>();
    ByteArrayDataOutput ofHost = ByteStreams.newDataOutput();
    int version = classes.jdk().target().classFileVersion();
    for (Schema.Listed listed : schema.classes()) {
      String name = listed.name().replace('.', '/');
      if (listed.role() != ListedClass.Role.VALUE || classes.containerOf(name) == null) {
        continue;
      }
      ClassInfo type = classes.get(name);
      CrossingClass crossing = new CrossingClass(type, kept);
      if (kept.keepsClass(name)) {
        ofEnclave.put(
            name + GeneratedCodec.SUFFIX,
            new CodecWriter(crossing, new OffsetAccess(crossing), version).write());
      }
      // The host asks an enum itself for its constants.
      if (!type.isEnum()) {
        byte[] classFile =
            new CodecWriter(crossing, new HandleAccess(crossing), Opcodes.V1_8).write();
        ofHost.writeUTF(listed.name());
        ofHost.writeInt(classFile.length);
        ofHost.write(classFile);
      }
    }
    return new Codecs(ofEnclave, ofHost.toByteArray());
  }
}
