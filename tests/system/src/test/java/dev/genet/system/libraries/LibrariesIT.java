package dev.genet.system.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.partitioner.report.Report;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real libraries, unmodified, give the same results in the enclave. */
@Slow
class LibrariesIT {
  @TempDir Path folder;

  private void check(App app, boolean mayNeedRules) throws Exception {
    Outcome bare = app.partition("Main.Job").partitioned();
    if (mayNeedRules && bare.status() != 0) {
      assertThat(bare.err()).containsPattern("Add to genet.xml: <(Include|Resource)>");
      Stream<String> traced = app.trace().succeeded().lines();
      app.partition(Stream.concat(Stream.of("Main.Job"), traced).toArray(String[]::new));
    }
    app.same();
    app.assertEnclaveVerifies();
    Outcome.ofGenet(
            List.of("verify", app.output.toString(), "--against", String.join(":", app.classPath)))
        .succeeded();
    Report.Size size = app.report().total();
    assertThat(size.methodsAfter()).isLessThan(size.methodsBefore());
  }

  @Test
  void jackson() throws Exception {
    check(
        App.of(
            folder,
            com.example.jackson.Main.class,
            com.fasterxml.jackson.databind.ObjectMapper.class,
            com.fasterxml.jackson.core.JsonParser.class,
            com.fasterxml.jackson.annotation.JsonProperty.class),
        true);
  }

  @Test
  void gson() throws Exception {
    App app = App.of(folder, com.example.gson.Main.class, com.google.gson.Gson.class);
    check(app, true);
  }

  @Test
  void compressionInJavaAndThroughJni() throws Exception {
    check(
        App.of(
            folder,
            com.example.compress.Main.class,
            org.apache.commons.compress.compressors.CompressorStreamFactory.class,
            org.tukaani.xz.XZ.class,
            FileUtils.class,
            org.apache.commons.lang3.StringUtils.class,
            org.apache.commons.codec.digest.XXHash32.class,
            com.github.luben.zstd.Zstd.class),
        true);
  }

  @Test
  void guava() throws Exception {
    check(
        App.of(
            folder,
            com.example.guava.Main.class,
            com.google.common.collect.ImmutableList.class,
            com.google.common.util.concurrent.internal.InternalFutures.class),
        false);
  }

  @Test
  void freeMarker() throws Exception {
    check(
        App.of(folder, com.example.freemarker.Main.class, freemarker.template.Template.class),
        true);
  }

  @Test
  void jexl() throws Exception {
    check(
        App.of(
            folder,
            com.example.jexl.Main.class,
            org.apache.commons.jexl3.JexlBuilder.class,
            org.apache.commons.logging.Log.class),
        true);
  }

  @Test
  void okioInKotlin() throws Exception {
    check(App.of(folder, com.example.okio.Main.class, okio.Okio.class, kotlin.Unit.class), false);
  }

  @Test
  void bouncyCastleAsAProvider() throws Exception {
    check(
        App.of(
            folder,
            com.example.provider.Main.class,
            org.bouncycastle.jce.provider.BouncyCastleProvider.class),
        false);
  }
}
