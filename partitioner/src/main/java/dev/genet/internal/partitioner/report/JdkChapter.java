package dev.genet.internal.partitioner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a report says of a linked JDK. It names nothing of the application, so it is made once for
 * each JDK layer and kept with it.
 *
 * @param items the kept classes and members, as {@link ReasonForest} writes them
 * @param demanded those of them that an application asks for, where its chains of reasons join
 * @param packages by module, and last those of Genet's runtime
 */
public record JdkChapter(
    String items,
    List<Demanded> demanded,
    List<Report.Resource> resources,
    List<String> namedParts,
    Map<String, List<Report.Size>> packages) {
  static final String GENET = "Genet's runtime";

  /** {@code methods} were first found at it or beneath it. */
  public record Demanded(String name, int number, int methods) {}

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
    List<ReasonForest.Node<Symbol>> nodes = new ArrayList<>();
    for (JdkAccount.Entry kept : jdk.kept()) {
      nodes.add(
          new ReasonForest.Node<>(
              kept.item(), kept.reason().kind(), kept.reason().by(), kept.keepsCode()));
    }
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
    return of(new ReasonForest<>(nodes), resources, jdk.namedParts(), sizes);
  }

  static JdkChapter of(
      ReasonForest<?> forest,
      List<Report.Resource> resources,
      List<String> namedParts,
      Sizes sizes) {
    return new JdkChapter(
        Json.textOf(json -> forest.write(json, new EdgeKinds())),
        forest.nodes.stream()
            .filter(node -> node.kind.equals(Cause.APPLICATION.toString()))
            .map(node -> new Demanded(node.name, node.number, node.methods))
            .toList(),
        resources,
        namedParts,
        sizes.packages);
  }

  private void write(DataOutputStream out) throws IOException {
    Format.writeBytes(items.getBytes(UTF_8), out);
    out.writeInt(demanded.size());
    for (Demanded item : demanded) {
      out.writeUTF(item.name());
      out.writeInt(item.number());
      out.writeInt(item.methods());
    }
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
    String items = new String(Format.readBytes(in), UTF_8);
    List<Demanded> demanded = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      demanded.add(new Demanded(in.readUTF(), in.readInt(), in.readInt()));
    }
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
    return new JdkChapter(items, demanded, resources, namedParts, packages);
  }
}
