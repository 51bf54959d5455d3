package dev.genet.internal.partitioner;

import com.google.common.io.Closer;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.PlatformClasses;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Application;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.pack.Background;
import dev.genet.internal.partitioner.pack.OutputFolder;
import dev.genet.internal.partitioner.plan.Planner;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** What a build reads, opened and lowered. */
final class Inputs implements Closeable {
  final Cache cache;
  final Diagnostics diagnostics = new Diagnostics();
  final Program program;
  final Configuration configuration;

  private final Closer opened = Closer.create();
  private final ClassPath classPath;

  Inputs(Path genetXml, List<Path> paths, Path jdkHome, Cache shared) throws IOException {
    cache = shared.forOneBuild();
    opened.register(cache::close);
    try {
      JdkImage jdk = opened.register(new JdkImage(jdkHome));
      Container runtime = opened.register(ClassPath.openRuntime());
      Program loaded;
      try (Background<PlatformClasses> platform =
          new Background<>(() -> Planner.prepared(new PlatformClasses(jdk, runtime)))) {
        classPath =
            opened.register(
                ClassPath.open(paths, jdk.target(), OutputFolder::isGenets, cache, diagnostics));
        loaded = new Program(classPath, platform.result());
      }
      Application application = Application.read(genetXml, loaded, diagnostics);
      program = application.program();
      configuration = application.configuration();
    } catch (RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  Plan plan() {
    return Planner.plan(program, configuration, cache, diagnostics);
  }

  JdkSurvey survey() {
    return cache.get(
        Key.of("survey").with(cache.digestOfJdk(program.jdk().home())),
        JdkSurvey.FORMAT,
        () -> JdkSurvey.of(program.jdk(), program.runtime()));
  }

  /** The JARs, folders and libraries, also those that were sought in vain. */
  Stream<Path> paths() {
    return Stream.of(
            classPath.sought(),
            configuration.nativeLibraries().values(),
            configuration.metadataFolders())
        .flatMap(Collection::stream);
  }

  @Override
  public void close() throws IOException {
    opened.close();
  }
}
