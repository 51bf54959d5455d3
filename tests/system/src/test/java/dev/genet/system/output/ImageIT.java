package dev.genet.system.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.genet.internal.cli.Genet;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Containers;
import dev.genet.kit.harness.Jars;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.KeyStore;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Container images: made, run, and verified. */
@Slow
class ImageIT {
  private static final String PRINTED = "hello from the enclave, for 65532\n";

  @TempDir static Path shared;
  static App app;
  static Path library;
  static Path archive;

  /** It has only the names of what a program needs, which keeps its images small. */
  static Path hollowBase;

  static Path image;

  @TempDir Path folder;

  @BeforeAll
  static void partition() throws IOException {
    Containers.require("ImageIT");
    Path words =
        App.javac(
            shared.resolve("words"),
            List.of(),
            "package lib; public class Words { public static String hello() { return \"hello\"; } }");
    library = Jars.pack(words, shared.resolve("lib/my words.jar"), "");
    app = App.empty(shared);
    App.javac(
        app.classes,
        List.of("-cp", library.toString()),
        """
        import java.nio.file.*;
        public class Main { public static void main(String[] a) throws Exception {
          String user = Files.readAllLines(Path.of("/proc/self/status")).stream().filter(line -> line.startsWith("Uid:")).findAny().get();
          System.out.println(lib.Words.hello() + new Vault().where() + ", for " + user.split("\\\\s+")[1]); } }""",
        """
        class Vault { String where() {
          return new Throwable().getStackTrace()[1].getClassName().equals("Main") ? " from the host" : " from the enclave"; } }""");
    archive = partitioned(shared, "Main-Class: Main\nClass-Path: . lib/my%20words.jar absent.jar");
    hollowBase = hollowBase(shared, "java " + String.join(" ", app.report().systemLibraries()));
    image = shared.resolve("image.tar");
    imageOf(archive, image, "--base", hollowBase).succeeded();
  }

  private static Path partitioned(Path in, String manifest) throws IOException {
    Path jar = Jars.pack(app.classes, in.resolve("My App.jar"), manifest);
    genet(
            "partition",
            "--config",
            app.configure("Vault").config,
            "--archive",
            jar,
            "-cp",
            library,
            "--output",
            in.resolve("out"))
        .succeeded();
    return in.resolve("My App-genet.jar");
  }

  private static Path hollowBase(Path in, String names) {
    Containers.shell(
            in,
            """
            mkdir -p hollow/usr/lib; for name in $1; do touch hollow/usr/lib/$name; done
            umoci init --layout hollow-oci; umoci new --image hollow-oci:1; umoci insert --rootless --image hollow-oci:1 hollow /
            umoci config --image hollow-oci:1 --config.entrypoint server
            tar -cf hollow.tar -C hollow-oci .""",
            names)
        .succeeded();
    return in.resolve("hollow.tar");
  }

  private static Outcome genet(Object... words) {
    return Outcome.ofGenet(Stream.of(words).map(String::valueOf).toList());
  }

  /** Apart from the user's cache and Docker's logins. */
  private Outcome inOwnHome(Object... words) {
    Stream<String> java =
        Stream.of(
            App.jdkTool("java"),
            "-Duser.home=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            Genet.class.getName());
    ProcessBuilder command =
        new ProcessBuilder(Stream.concat(java, Stream.of(words).map(String::valueOf)).toList())
            .directory(folder.toFile());
    command.environment().clear();
    command.environment().put("HOME", folder.toString());
    return Outcome.of(command);
  }

  private static Outcome imageOf(Path from, Path output, Object... more) {
    return genet(
        Stream.concat(Stream.of("image", from, "--output", output), Stream.of(more)).toArray());
  }

  private JsonObject configOf(Path tar) {
    String json =
        Containers.shell(
                folder,
                "tar -xOf \"$1\" $(tar -xOf \"$1\" manifest.json | cut -d '\"' -f 4)",
                tar.toString())
            .succeeded();
    return JsonParser.parseString(json).getAsJsonObject();
  }

  @Test
  void runsWithoutRootOnAReadOnlyFileSystem() throws IOException {
    Path base = Containers.baseIn(folder.resolve("base"), Path.of(System.getProperty("java.home")));
    imageOf(archive, folder.resolve("jar.tar"), "--base", base).succeeded();
    assertThat(Containers.run(folder.resolve("jar.tar"))).isEqualTo(new Outcome(0, PRINTED, ""));

    Path bare = partitioned(folder, "");
    imageOf(
            bare,
            folder.resolve("bare.tar"),
            "--base",
            base,
            "--main-class",
            "Main",
            "-cp",
            library)
        .succeeded();
    assertThat(Containers.run(folder.resolve("bare.tar"))).isEqualTo(new Outcome(0, PRINTED, ""));
  }

  @Test
  void sameInputsGiveTheSameBytesFromAnyPlaceAndTime() throws IOException {
    Path copy = Files.copy(archive, folder.resolve(archive.getFileName()));
    Files.copy(
        library, Files.createDirectory(folder.resolve("lib")).resolve(library.getFileName()));
    Files.setLastModifiedTime(copy, FileTime.fromMillis(1_000_000));
    Containers.shell(folder, "gzip -c \"$1\" >base.tgz; chmod 600 *.jar", hollowBase.toString())
        .succeeded();
    for (int again = 0; again < 2; again++) {
      imageOf(copy, folder.resolve("image.tar"), "--base", folder.resolve("base.tgz")).succeeded();
    }
    assertThat(Files.mismatch(folder.resolve("image.tar"), image)).isNegative();
  }

  @Test
  void libraryThatTheManifestNamesIsPackedOnce() throws IOException {
    Path inRepository = Files.copy(library, folder.resolve("words-1.0.jar"));
    Path again = folder.resolve("again.tar");
    imageOf(archive, again, "--base", hollowBase, "-cp", inRepository).succeeded();
    assertThat(again).hasSameBinaryContentAs(image);
  }

  @Test
  void enclaveHasItsOwnLayerAndIsNamedInTheLabels() throws IOException {
    JsonObject labels = configOf(image).getAsJsonObject("config").getAsJsonObject("Labels");
    String digest =
        Containers.shell(app.output, "sha256sum digests.txt | cut -c 1-64").succeeded().strip();
    assertThat(labels.get("dev.genet.enclave.digest").getAsString()).isEqualTo(digest);
    assertThat(labels.get("dev.genet.enclave.signer").getAsString())
        .isEqualTo(app.report().signer().sha256());
    assertThat(labels.get("dev.genet.enclave.backend").getAsString())
        .isEqualTo(app.report().backend());
    assertThat(labels.keySet()).noneMatch(name -> name.contains("mrenclave"));
    String third = "tar -xOf \"$1\" $(tar -xOf \"$1\" manifest.json | cut -d '\"' -f 12) | tar -tz";
    assertThat(Containers.shell(folder, third, image.toString()).succeeded().lines())
        .contains("opt/genet/" + digest + "/enclave.jar")
        .allMatch(name -> name.matches("opt/(genet/(" + digest + "/.*)?)?"));
  }

  @Test
  void verifyReadsItAlsoAsDockerSavesIt() {
    assertThat(genet("verify", image, "--against", app.classes + ":" + library).succeeded())
        .contains(
            "The image sha256:",
            "files are as signed",
            "methods are the original's",
            "was not checked");
    assertThat(genet("verify", image, "--release").err()).contains("development key");
    Containers.shell(
            folder,
            "mkdir t; tar -xf \"$1\" -C t; rm t/index.json t/oci-layout; tar -czf saved.tgz -C t .",
            image.toString())
        .succeeded();
    assertThat(genet("verify", folder.resolve("saved.tgz")).succeeded())
        .contains("The image with the ID sha256:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "$INSERT other $ENCLAVE/report.json | report.json has changed",
        "$INSERT other $ENCLAVE/runtime/more | runtime/more is not in the signed list",
        "$INSERT --whiteout $ENCLAVE/build.txt | build.txt is missing",
        "mkdir empty; $INSERT --opaque empty /opt | digests.txt is missing",
        "ln -s /etc link; $INSERT link /opt/genet | digests.txt is missing",
        "ln -s /etc link; $INSERT link $ENCLAVE/runtime/more | is a link",
        "ln -s opt/../opt/genet link; $INSERT link /way; $INSERT other /way/${ENCLAVE##*/}/build.txt | build.txt has changed",
        "$INSERT \"$2\" '/app/My App-genet.jar' | starts another enclave",
        "umoci config --image $IMAGE --config.label dev.genet.enclave.backend=sgx | backend is sgx",
        "umoci config --image $IMAGE --config.label dev.genet.enclave.mrenclave=00 | mrenclave is 00, and the enclave has none"
      })
  void verifyFindsWhatALaterStepChanged(String change, String problem) {
    String script =
        """
        mkdir oci; tar -xf "$1" -C oci; rm oci/manifest.json; echo other >other
        IMAGE=oci:my-app:latest INSERT="umoci insert --rootless --image oci:my-app:latest"
        ENCLAVE=/opt/genet/$(sha256sum "$3/digests.txt" | cut -c 1-64)
        %s
        tar -cf changed.tar -C oci .""";
    Containers.shell(
            folder,
            script.formatted(change),
            image.toString(),
            shared + "/My App.jar",
            app.output.toString())
        .succeeded();
    Outcome verify = genet("verify", folder.resolve("changed.tar"));
    verify.endedWith(1);
    assertThat(verify.err()).contains(problem);
  }

  @Test
  void verifyRefusesWhatIsNoImageOfAnEnclave() {
    assertThat(genet("verify", hollowBase).refused()).contains("has no labels of an enclave");
    assertThat(genet("verify", archive).refused())
        .contains("not an archive of one container image");
    Containers.shell(folder, "head -c 5000000 \"$1\" >cut.tar", image.toString()).succeeded();
    assertThat(genet("verify", folder.resolve("cut.tar")).refused()).contains("is damaged");
  }

  private SSLContext selfSigned() throws Exception {
    Containers.shell(
            folder,
            "\"$1\" -genkeypair -keystore tls.p12 -storepass secret -keyalg EC -dname CN=registry",
            App.jdkTool("keytool"))
        .succeeded();
    char[] password = "secret".toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(folder.resolve("tls.p12").toFile(), password), password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    return tls;
  }

  @Test
  void baseMayComeFromARegistry() throws Exception {
    Path layout = shared.resolve("hollow-oci");
    String manifest =
        JsonParser.parseString(Files.readString(layout.resolve("index.json"), UTF_8))
            .getAsJsonObject()
            .getAsJsonArray("manifests")
            .get(0)
            .getAsJsonObject()
            .get("digest")
            .getAsString();
    HttpsServer registry =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    registry.setHttpsConfigurator(new HttpsConfigurator(selfSigned()));
    registry.createContext(
        "/v2/hollow/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          String digest =
              path.endsWith("/manifests/1") ? manifest : path.substring(path.lastIndexOf('/') + 1);
          byte[] blob = Files.readAllBytes(layout.resolve("blobs/" + digest.replace(':', '/')));
          exchange.sendResponseHeaders(200, blob.length);
          exchange.getResponseBody().write(blob);
          exchange.close();
        });
    registry.start();
    try {
      String host = "127.0.0.1:" + registry.getAddress().getPort();
      assertThat(
              inOwnHome("image", archive, "--output", "image.tar", "--base", host + "/hollow:1")
                  .succeeded())
          .contains("Digest: sha256:");
      assertThat(configOf(folder.resolve("image.tar")).get("rootfs"))
          .isEqualTo(configOf(image).get("rootfs"));
      assertThat(
              inOwnHome("image", archive, "--output", "none.tar", "--base", host + "/absent:1")
                  .refused())
          .contains("cannot serve as the base");
    } finally {
      registry.stop(0);
    }
  }

  @Test
  void serverOfTheBaseStartsAnArchiveWithoutAMainClass() throws IOException {
    Path bare = partitioned(folder, "");
    Path output = folder.resolve("image.tar");
    assertThat(imageOf(bare, output, "--base", hollowBase).refused()).contains("has no Main-Class");
    imageOf(bare, output, "--base", hollowBase, "--destination", "/srv/webapps/ROOT.war")
        .succeeded();
    assertThat(configOf(output).toString())
        .contains("\"Entrypoint\":[\"server\"]", "JDK_JAVA_OPTIONS=-Dgenet.cache=/opt/genet");
    genet("verify", output).succeeded();
  }

  @Test
  void mistakesAreNamedAndLoseNothing() throws IOException {
    Path output = folder.resolve("image.tar");
    assertThat(imageOf(shared.resolve("My App.jar"), output, "--base", hollowBase).refused())
        .contains("holds no enclave");
    assertThat(imageOf(archive, output, "--base", "absent.tar").refused())
        .contains("absent.tar: is not a file");
    assertThat(imageOf(archive, output, "--base", library).refused())
        .contains("not an archive of one container image");
    assertThat(imageOf(archive, output, "--base", hollowBase, "--name", "My App").refused())
        .contains("is no name of an image");
    assertThat(
            imageOf(archive, output, "--base", hollowBase(folder, "java libc.musl.so")).refused())
        .contains("lacks", "libc.so.6");
    assertThat(output).doesNotExist();
    for (Path precious : List.of(archive, hollowBase, Files.writeString(output, "mine"))) {
      assertThat(imageOf(archive, precious, "--base", hollowBase).refused())
          .contains("would be replaced");
    }
    assertThat(output).hasContent("mine");
  }
}
