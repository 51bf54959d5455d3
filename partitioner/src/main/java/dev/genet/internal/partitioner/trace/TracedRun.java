package dev.genet.internal.partitioner.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.code.ReflectionApi;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/**
 * What a command's JVMs looked up beneath entry methods.
 *
 * @param classPath that of the JVMs which did, joined
 */
public record TracedRun(int status, List<Lookup> lookups, String classPath) {
  /** The agent reaches each JVM through the environment, so also those that a build tool starts. */
  public static TracedRun of(List<String> command, Collection<String> entryClasses, Writer output)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("genet-trace");
    try {
      Path agent = writeAgent(folder, entryClasses);
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .redirectInput(ProcessBuilder.Redirect.INHERIT)
              .redirectErrorStream(true);
      // Sharing is off with an added boot class anyway, and this spares the warning.
      String options = "-Xshare:off \"-javaagent:" + agent + "=" + folder + "\"";
      builder.environment().merge("JAVA_TOOL_OPTIONS", options, (own, ours) -> own + " " + ours);
      Process process;
      try {
        process = builder.start();
      } catch (IOException e) {
        throw new BadInputException(
            command.get(0),
            "cannot be run (" + e.getMessage() + "). Give the command after --. [GEN804]");
      }
      try (BufferedReader printed = process.inputReader()) {
        for (String line; (line = printed.readLine()) != null; ) {
          output.append(line).append('\n').flush();
        }
      }
      return read(folder, process.waitFor());
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private static TracedRun read(Path folder, int status) throws IOException {
    Set<Lookup> lookups = new LinkedHashSet<>();
    Set<String> classPaths = new LinkedHashSet<>();
    List<Path> logs;
    try (Stream<Path> files = Files.list(folder)) {
      logs = files.filter(file -> file.toString().endsWith(Recorder.LOG)).sorted().toList();
    }
    if (logs.isEmpty()) {
      throw new BadInputException(
          "the command",
          "started no JVM of Java 17 or later. Give one that runs the plain program or its tests. [GEN804]");
    }
    for (Path log : logs) {
      for (String line : Files.readAllLines(log)) {
        List<String> parts =
            Arrays.stream(line.split(" ", -1)).map(part -> URLDecoder.decode(part, UTF_8)).toList();
        if (parts.size() == 1) {
          classPaths.add(parts.get(0));
        } else {
          lookups.add(
              new Lookup(
                  Lookup.Kind.valueOf(parts.get(0)),
                  parts.get(1),
                  parts.get(2),
                  parts.subList(3, parts.size())));
        }
      }
    }
    return new TracedRun(status, List.copyOf(lookups), String.join(File.pathSeparator, classPaths));
  }

  private static Path writeAgent(Path folder, Collection<String> entryClasses) throws IOException {
    Properties settings = new Properties();
    settings.setProperty("entries", String.join(" ", entryClasses));
    settings.setProperty(
        "tools",
        Stream.of(Hooks.class, ReflectionApi.class, ClassReader.class, ClassNode.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
            .collect(Collectors.joining(" ")));
    try (Writer out = Files.newBufferedWriter(folder.resolve(Recorder.SETTINGS))) {
      settings.store(out, null);
    }
    Path agent = folder.resolve("genet-agent.jar");
    Manifest manifest = new Manifest();
    Map.of(
            "Manifest-Version",
            "1.0",
            "Premain-Class",
            Recorder.class.getName(),
            "Boot-Class-Path",
            String.valueOf(agent.getFileName()),
            "Can-Retransform-Classes",
            "true")
        .forEach(manifest.getMainAttributes()::putValue);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(agent), manifest)) {
      for (Class<?> type : Recorder.class.getNestMembers()) {
        String file = Type.getInternalName(type) + ".class";
        out.putNextEntry(new JarEntry(file));
        Resources.copy(Resources.getResource(Recorder.class, "/" + file), out);
      }
    }
    return agent;
  }
}
