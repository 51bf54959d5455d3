package dev.genet.internal.image;

import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.InvalidImageReferenceException;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.frontend.CredentialRetrieverFactory;
import dev.genet.internal.audit.ImageArchive;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.cache.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What an image is built on: a tar file, or else an image in a registry. */
record BaseImage(String name) {
  /** For a Java that has no long-term support, the next that has. */
  static BaseImage usualFor(int release) {
    return new BaseImage(
        "eclipse-temurin:"
            + (release <= 17 ? 17 : release <= 21 ? 21 : Math.max(25, release))
            + "-jre");
  }

  JibContainerBuilder open(String architecture, Containerizer target, Path scratch)
      throws IOException {
    return isFile(Path.of(""), name) ? ofFile(architecture, target, scratch) : ofRegistry(target);
  }

  /** Also by its looks, since a mistyped file's name must not go to a registry. */
  static boolean isFile(Path folder, String name) {
    return Files.isRegularFile(folder.resolve(name))
        || name.matches("[./~].*|.*\\.(tar|tar\\.gz|tgz)");
  }

  /** Jib reads only Docker's kind of file. */
  private JibContainerBuilder ofFile(String architecture, Containerizer target, Path scratch)
      throws IOException {
    if (!Files.isRegularFile(Path.of(name))) {
      throw new BadInputException(
          name, "is not a file. Check the path of the base image. [GEN401]");
    }
    Path tar = scratch.resolve("base.tar");
    ImageTar.writeForDocker(
        ImageArchive.unpack(
            Path.of(name), Files.createDirectory(scratch.resolve("base")), architecture),
        tar);
    // Jib keeps a file's layers under the digests that the file claims, so no other build gets
    // them.
    target.setBaseImageLayersCache(scratch.resolve("base-layers"));
    return Jib.from(TarImage.at(tar));
  }

  private JibContainerBuilder ofRegistry(Containerizer target) {
    ImageReference reference = referenceOf(name);
    target.setBaseImageLayersCache(Cache.home().resolve("images"));
    // As with Docker, only a registry on this machine may do without TLS.
    target.setAllowInsecureRegistries(
        reference.getRegistry().matches("(localhost|127\\.0\\.0\\.1)(:\\d+)?"));
    return Jib.from(
        RegistryImage.named(reference)
            .addCredentialRetriever(
                CredentialRetrieverFactory.forImage(reference, event -> {}).dockerConfig()));
  }

  static ImageReference referenceOf(String name) {
    try {
      return ImageReference.parse(name);
    } catch (InvalidImageReferenceException e) {
      throw new BadInputException(
          name, "is no name of an image. Write it in lower case, as in acme/vault:1.0. [GEN450]");
    }
  }
}
