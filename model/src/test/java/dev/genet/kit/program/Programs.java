package dev.genet.kit.program;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.PlatformClasses;
import dev.genet.internal.model.code.Program;
import dev.genet.kit.Project;
import java.nio.file.Path;

/** Loads programs for a test of one stage, over a JDK that is parsed once. */
public final class Programs {
  public static final JdkImage JDK = new JdkImage(Path.of(System.getProperty("java.home")));
  public static final Container RUNTIME = ClassPath.openRuntime();
  public static final PlatformClasses PLATFORM = new PlatformClasses(JDK, RUNTIME);

  private Programs() {}

  /** Each source is the text of one file. */
  public static Program of(String... sources) {
    return of(Project.of(sources));
  }

  public static Program of(Project project) {
    Diagnostics diagnostics = new Diagnostics();
    ClassPath classPath =
        ClassPath.open(project.classPath(), JDK.target(), folder -> false, diagnostics);
    diagnostics.failIfAnyError();
    return new Program(classPath, PLATFORM);
  }
}
