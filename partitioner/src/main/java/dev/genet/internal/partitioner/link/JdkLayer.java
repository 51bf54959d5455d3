package dev.genet.internal.partitioner.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Sets;
import dev.genet.Sealing;
import dev.genet.internal.jvm.Capability;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.jdk.SortedHashes;
import dev.genet.internal.partitioner.shred.ShreddedIndex;
import dev.genet.internal.wire.Initializers;
import dev.genet.internal.wire.ShreddedKeys;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/**
 * What each build needs to know of its linked JDK, without the classes. It loads in a few blocks.
 *
 * @param removed the JDK's part of the index of what was shredded
 * @param files what enclave.jar says of the JDK, by their paths there
 * @param resources the paths of those that are kept
 * @param withoutModel the native methods and intrinsics that taint all they can write
 */
public record JdkLayer(
    SortedHashes removed,
    SortedMap<String, byte[]> files,
    List<String> resources,
    List<String> withoutModel,
    Set<Capability> capabilities) {

  public static final Format<JdkLayer> FORMAT =
      new Format<>() {
        @Override
        public void write(JdkLayer layer, DataOutputStream out) throws IOException {
          layer.removed.writeTo(out);
          Format.FILES.write(layer.files, out);
          Format.writeStrings(layer.resources, out);
          Format.writeStrings(layer.withoutModel, out);
          Format.writeStrings(layer.capabilities.stream().map(Capability::name).toList(), out);
        }

        @Override
        public JdkLayer read(DataInputStream in) throws IOException {
          return new JdkLayer(
              SortedHashes.readFrom(in),
              Format.FILES.read(in),
              List.copyOf(Format.readStrings(in)),
              List.copyOf(Format.readStrings(in)),
              Sets.immutableEnumSet(
                  Format.readStrings(in).stream().map(Capability::valueOf).toList()));
        }
      };

  static JdkLayer of(JdkSlice slice, List<String> withoutModel) {
    Set<String> kept = slice.classes().stream().map(ClassInfo::name).collect(Collectors.toSet());
    List<Capability> needed = new ArrayList<>();
    if (kept.contains(Type.getInternalName(Sealing.class))) {
      needed.add(Capability.SEALING);
    }
    if (slice.program().jdk().target().temporaryFileClasses().stream().anyMatch(kept::contains)) {
      needed.add(Capability.TEMPORARY_FILES);
    }
    return new JdkLayer(
        ShreddedIndex.ofJdk(slice),
        ImmutableSortedMap.of(
            ShreddedKeys.NAMED,
            ShreddedIndex.namedRules(slice),
            Initializers.OF_JDK,
            String.join(" ", slice.initialized()).getBytes(UTF_8)),
        List.copyOf(slice.resources().keySet()),
        withoutModel,
        Sets.immutableEnumSet(needed));
  }
}
