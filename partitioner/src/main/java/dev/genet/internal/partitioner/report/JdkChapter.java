package dev.genet.internal.partitioner.report;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.jdk.PackageSize;
import dev.genet.internal.partitioner.link.JdkAccount;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What a report says of a linked JDK. It names nothing of the application, so it is made once for
 * each JDK layer and kept with it.
 *
 * @param packages by module, and last those of Genet's runtime
 */
public record JdkChapter(
    List<JdkAccount.Entry> items,
    Map<String, String> removedMembers,
    List<Report.Resource> resources,
    List<String> namedParts,
    Map<String, List<Report.Size>> packages) {
  static final String GENET = "Genet's runtime";
  private static final List<Cause> CAUSES = List.of(Cause.values());

  public static final Format<JdkChapter> FORMAT =
      new Format<>() {
        @Override
        public void write(JdkChapter chapter, DataOutputStream out) throws IOException {
          chapter.write(out);
        }

        @Override
        public JdkChapter read(DataInputStream in) throws IOException {
          return JdkChapter.read(in);
        }
      };

  public static JdkChapter of(JdkAccount jdk) {
    Map<String, PackageSize> after = Maps.uniqueIndex(jdk.after(), PackageSize::name);
    Map<String, List<Report.Size>> modules = new LinkedHashMap<>();
    for (PackageSize size : jdk.before()) {
      PackageSize left = after.getOrDefault(size.name(), new PackageSize("", "", 0, 0));
      modules
          .computeIfAbsent(
              size.module().equals(ClassLibrary.GENET) ? GENET : size.module(),
              key -> new ArrayList<>())
          .add(
              new Report.Size(
                  size.name(), size.classes(), left.classes(), size.methods(), left.methods()));
    }
    Sizes sizes = new Sizes();
    modules.forEach(sizes::add);
    List<Report.Resource> resources = new ArrayList<>();
    jdk.resources()
        .forEach(
            (name, reason) ->
                resources.add(
                    new Report.Resource(
                        name, reason.cause().toString(), Objects.toString(reason.by(), null))));
    return new JdkChapter(
        jdk.kept(), jdk.removedMembers(), resources, jdk.namedParts(), sizes.packages);
  }

  private void write(DataOutputStream out) throws IOException {
    out.writeInt(items.size());
    for (JdkAccount.Entry entry : items) {
      Symbol item = entry.item();
      for (String part : List.of(item.owner(), item.name(), item.descriptor())) {
        out.writeUTF(part);
      }
      for (boolean flag :
          List.of(entry.isStatic(), entry.keepsCode(), entry.isLive(), entry.isInevitable())) {
        out.writeBoolean(flag);
      }
      ByteBuffer uses = ByteBuffer.allocate(entry.uses().size() * (1 + Integer.BYTES));
      entry.uses().forEach(use -> uses.put((byte) CAUSES.indexOf(use.cause())).putInt(use.by()));
      Format.writeBytes(uses.array(), out);
    }
    Format.writeStrings(removedMembers.keySet(), out);
    Format.writeStrings(removedMembers.values(), out);
    out.writeInt(resources.size());
    for (Report.Resource resource : resources) {
      out.writeUTF(resource.name());
      out.writeUTF(resource.reason());
      out.writeUTF(Objects.toString(resource.by(), ""));
    }
    out.writeInt(namedParts.size());
    for (String part : namedParts) {
      out.writeUTF(part);
    }
    out.writeInt(packages.size());
    for (Map.Entry<String, List<Report.Size>> module : packages.entrySet()) {
      out.writeUTF(module.getKey());
      out.writeInt(module.getValue().size());
      for (Report.Size size : module.getValue()) {
        out.writeUTF(size.name());
        out.writeInt(size.classesBefore());
        out.writeInt(size.classesAfter());
        out.writeInt(size.methodsBefore());
        out.writeInt(size.methodsAfter());
      }
    }
  }

  private static JdkChapter read(DataInputStream in) throws IOException {
    List<JdkAccount.Entry> items = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(
          new JdkAccount.Entry(
              new Symbol(in.readUTF(), in.readUTF(), in.readUTF()),
              in.readBoolean(),
              in.readBoolean(),
              in.readBoolean(),
              in.readBoolean(),
              usesIn(ByteBuffer.wrap(Format.readBytes(in)))));
    }
    Map<String, String> removedMembers = new TreeMap<>();
    List<String> classes = Format.readStrings(in);
    Iterator<String> members = Format.readStrings(in).iterator();
    classes.forEach(name -> removedMembers.put(name, members.next()));
    List<Report.Resource> resources = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      resources.add(
          new Report.Resource(in.readUTF(), in.readUTF(), Strings.emptyToNull(in.readUTF())));
    }
    List<String> namedParts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      namedParts.add(in.readUTF());
    }
    Map<String, List<Report.Size>> packages = new LinkedHashMap<>();
    for (int modules = in.readInt(); modules > 0; modules--) {
      List<Report.Size> sizes = new ArrayList<>();
      packages.put(in.readUTF(), sizes);
      for (int left = in.readInt(); left > 0; left--) {
        sizes.add(
            new Report.Size(in.readUTF(), in.readInt(), in.readInt(), in.readInt(), in.readInt()));
      }
    }
    return new JdkChapter(items, removedMembers, resources, namedParts, packages);
  }

  private static List<JdkAccount.Use> usesIn(ByteBuffer stored) {
    List<JdkAccount.Use> uses = new ArrayList<>();
    while (stored.hasRemaining()) {
      uses.add(new JdkAccount.Use(CAUSES.get(stored.get()), stored.getInt()));
    }
    return uses;
  }
}
