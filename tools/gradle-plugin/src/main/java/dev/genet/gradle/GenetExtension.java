package dev.genet.gradle;

import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.jvm.toolchain.JavaLauncher;

/** The block {@code genet} of a build. Its names are those of the Maven plugin's parameters. */
public interface GenetExtension {
  /** The genet.xml. */
  RegularFileProperty getConfig();

  /** The folder that holds enclave.jar, host.jar and the runtime. */
  DirectoryProperty getOutput();

  /** The archive to partition. By default that of bootWar, bootJar, war or jar. */
  RegularFileProperty getArchive();

  /** Where its partitioned copy goes. By default app-genet.jar beside app.jar. */
  RegularFileProperty getArchiveOutput();

  /** The enclave's JDK. By default the project's toolchain. */
  Property<JavaLauncher> getLauncher();

  /** Signs with a key from this keystore, and not with the development key. */
  RegularFileProperty getKeystore();

  /** The key, if the keystore has several. */
  Property<String> getAlias();

  /** A file whose first line is the keystore's password. By default GENET_KEYSTORE_PASSWORD. */
  RegularFileProperty getPasswordFile();

  /** Signs an sgx enclave with this PEM file, and not with a development key. */
  RegularFileProperty getSgxKey();

  /** Builds everything anew, without Genet's cache or Gradle's. */
  Property<Boolean> getNoCache();

  /** A file with the certificate that must have signed the folder. */
  RegularFileProperty getSigner();

  /** Refuses a development key and insecure options. */
  Property<Boolean> getRelease();

  /** The most classes that the enclave may keep. */
  Property<Integer> getMaxClasses();

  /** The most methods that the enclave may keep. */
  Property<Integer> getMaxMethods();

  /** An earlier output folder. Nothing may have entered or been loosened since. */
  DirectoryProperty getBaseline();

  /** Whether nothing may have changed since the baseline either. */
  Property<Boolean> getFailOnChange();

  /** The image's tar file. */
  RegularFileProperty getImageOutput();

  /** An image in a registry, or the path of a tar file of one. */
  Property<String> getBase();

  /** The image's own name and tag. */
  Property<String> getImageName();

  /** The class that the image starts. By default the application's, or the manifest's. */
  Property<String> getMainClass();

  /** The archive's path in the image. */
  Property<String> getDestination();

  /** The trimmed JVM's one just-in-time compiler: c2, c1 or none. */
  Property<String> getCompiler();

  /** OpenJDK's tarball from Debian, for the trimmed JVM. By default it is downloaded. */
  RegularFileProperty getSource();
}
