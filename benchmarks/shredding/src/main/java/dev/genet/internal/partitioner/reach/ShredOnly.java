package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.ClassPathSyntax;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Application;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Exclusions;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.partitioner.pack.OutputFolder;
import dev.genet.internal.partitioner.shred.Shredder;
import dev.genet.internal.shredding.ProGuardOptions;
import dev.genet.internal.typecheck.Crossability;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Runs those of the partitioner's stages that do a shrinker's job. Arguments: genet.xml, the class
 * path, the JAR to write, and two files for the options that give ProGuard the same job.
 */
public final class ShredOnly {
  private ShredOnly() {}

  public static void main(String[] arguments) throws IOException {
    Diagnostics diagnostics = new Diagnostics();
    try (JdkImage jdk = new JdkImage(Path.of(System.getProperty("java.home")));
        Container runtime = ClassPath.openRuntime();
        ClassPath classPath =
            ClassPath.open(
                ClassPathSyntax.parse(arguments[1]),
                jdk.target(),
                OutputFolder::isGenets,
                diagnostics)) {
      Application application =
          Application.read(
              Path.of(arguments[0]), new Program(classPath, jdk, runtime), diagnostics);
      Program program = application.program();
      Configuration configuration = application.configuration();
      KeptCode kept =
          Reachability.withoutProfiles(
              program, configuration, new Crossability(program, configuration), diagnostics);
      diagnostics.failIfAnyError();
      write(Path.of(arguments[2]), Shredder.shred(kept, Exclusions.NONE, List.of(), program));
      Files.write(Path.of(arguments[3]), ProGuardOptions.of(program, kept));
      Files.write(Path.of(arguments[4]), ProGuardOptions.serviceProviders(kept));
    }
  }

  private static void write(Path jar, Map<String, byte[]> classes) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      for (Map.Entry<String, byte[]> type : classes.entrySet()) {
        out.putNextEntry(new ZipEntry(type.getKey() + ".class"));
        out.write(type.getValue());
      }
    }
  }
}
