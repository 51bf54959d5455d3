package dev.genet.internal.partitioner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.taint.ProgramWeaver;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.FilenameUtils;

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

  public static JdkChapter of(JdkSlice jdk, JdkSurvey survey, boolean woven) {
    List<ReasonForest.Node<String>> nodes = new ArrayList<>();
    Map<String, Integer> after = new HashMap<>();
    jdk.kept()
        .forEach(
            (item, reason) -> {
              boolean hasCode = item instanceof MethodInfo method && jdk.keepsCodeOf(method);
              boolean demanded = reason.by() != null && !jdk.keeps(reason.by());
              after.merge(item.owner().name(), hasCode ? 1 : 0, Integer::sum);
              nodes.add(
                  new ReasonForest.Node<>(
                      item.toString(),
                      demanded ? Cause.APPLICATION : reason.cause(),
                      demanded ? null : Objects.toString(reason.by(), null),
                      hasCode));
            });
    if (woven) {
      after.computeIfPresent(ProgramWeaver.GAINS_A_METHOD, (name, methods) -> methods + 1);
    }
    Sizes sizes = new Sizes();
    for (JdkModule module : jdk.program().jdk().modules().values()) {
      Map<String, Integer> before = new HashMap<>();
      module.classNames().forEach(name -> before.put(name, survey.methodsOf(name)));
      sizes.count(module.label(), before, after);
    }
    Container runtime = jdk.program().runtime();
    Map<String, Integer> before = new HashMap<>();
    runtime.files().stream()
        .filter(file -> file.endsWith(".class"))
        .forEach(
            file ->
                before.put(
                    FilenameUtils.removeExtension(file),
                    JdkSurvey.countMethods(runtime.read(file))));
    sizes.count(GENET, before, after);
    List<Report.Resource> resources = new ArrayList<>();
    jdk.resources()
        .forEach(
            (name, reason) ->
                resources.add(
                    new Report.Resource(
                        name, reason.cause().toString(), Objects.toString(reason.by(), null))));
    return of(new ReasonForest<>(nodes), resources, jdk.namedParts(), sizes);
  }

  public static Map<String, Why> demandsIn(JdkSlice jdk) {
    Map<String, Why> demands = new HashMap<>();
    jdk.kept()
        .forEach(
            (item, reason) -> {
              if (reason.by() != null && !jdk.keeps(reason.by())) {
                demands.putIfAbsent(
                    item.toString(), new Why(reason.cause(), reason.by().toString()));
              }
            });
    return demands;
  }

  static JdkChapter of(
      ReasonForest<String> forest,
      List<Report.Resource> resources,
      List<String> namedParts,
      Sizes sizes) {
    return new JdkChapter(
        Json.textOf(forest::write),
        forest.nodes.stream()
            .filter(node -> node.cause == Cause.APPLICATION)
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
