package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flows in a shredded enclave that tracks taint. */
class FlowsIT {
  @TempDir static Path folder;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    app =
        App.compile(
                folder,
                """
                import java.io.*; import java.util.*; import java.util.concurrent.*; import java.util.stream.*; import java.lang.ref.*;
                class Vault {
                  final byte[] key = "key".getBytes(java.nio.charset.StandardCharsets.UTF_8);
                  final List<CompletableFuture<String>> open = new ArrayList<>();
                  byte[] bytes(boolean secret) { return secret ? key : new byte[] {1, 2, 3}; }
                  void write(OutputStream out, boolean secret) throws IOException { out.write(bytes(secret), 1, 2); }
                  void writeOne(OutputStream out, boolean secret) throws IOException { out.write(bytes(secret)[0]); }
                  void print(PrintStream out, PrintWriter too, boolean secret) { too.println(7); out.println(bytes(secret)[0]); }
                  int fill(InputStream in, BufferedReader lines) throws IOException { byte[] used = new byte[3]; System.arraycopy(key, 0, used, 0, 3); return in.read(used) + lines.readLine().length(); }
                  InputStream open(boolean secret) { return new ByteArrayInputStream(bytes(secret)); }
                  Iterator<byte[]> each(boolean secret) { return List.of(bytes(secret)).iterator(); }
                  Stream<String> name(IntStream places, boolean secret) { return places.mapToObj(i -> "n" + bytes(secret)[i]); }
                  CompletableFuture<byte[]> later(CompletionStage<String> go, boolean secret) { return go.toCompletableFuture().thenApplyAsync(any -> bytes(secret)); }
                  CompletableFuture<String> never() { open.add(new CompletableFuture<>()); return open.get(0); }
                  WeakReference<InputStream> given;
                  InputStream swap(InputStream in) throws IOException { InputStream own = new ByteArrayInputStream(new byte[in.read()]); given = new WeakReference<>(own); return own; }
                  boolean isFreed() { System.gc(); return given.get() == null; }
                  int takeBack(InputStream in) throws IOException { return in.read(); }
                }
                public class Main {
                  static void attempt(Callable<Object> step) {
                    try { System.out.println(step.call()); } catch (Exception e) { System.out.println((e instanceof CompletionException ? e.getCause() : e).getClass().getSimpleName()); }
                  }
                  static WeakReference<InputStream> swap(Vault vault) throws IOException {
                    InputStream own = new ByteArrayInputStream(new byte[] {1}), other = vault.swap(own);
                    System.gc();
                    System.out.println(vault.isFreed() + " " + vault.takeBack(other));
                    return new WeakReference<>(own);
                  }
                  public static void main(String[] a) throws Exception {
                    if (a[0].equals("drop")) {
                      Vault vault = new Vault();
                      WeakReference<InputStream> own = swap(vault);
                      for (int i = 0; i < 600 && !(vault.isFreed() && own.get() == null); i++) { System.gc(); Thread.sleep(50); }
                      System.out.println(vault.isFreed() + " " + (own.get() == null));
                      return;
                    }
                    boolean secret = a[0].equals("secret");
                    Vault vault = new Vault();
                    ByteArrayOutputStream out = new ByteArrayOutputStream();
                    attempt(() -> { vault.write(out, secret); return out.size(); });
                    attempt(() -> { vault.writeOne(out, secret); return out.size(); });
                    attempt(() -> { vault.print(new PrintStream(out), new PrintWriter(new StringWriter()), secret); return out.size(); });
                    attempt(() -> vault.open(secret).readAllBytes()[0]);
                    attempt(() -> vault.open(secret).read());
                    attempt(() -> vault.each(secret).next()[0]);
                    attempt(() -> vault.name(IntStream.iterate(0, i -> i + 1), secret).limit(2).toList());
                    attempt(() -> { CompletableFuture<String> go = new CompletableFuture<>(); CompletableFuture<Integer> size = vault.later(go, secret).thenApply(b -> b.length); go.complete(""); return size.join(); });
                    attempt(() -> vault.fill(new ByteArrayInputStream(new byte[2]), new BufferedReader(new StringReader("line"))));
                    CompletableFuture<Integer> pending = vault.never().thenApply(String::length);
                    if (secret) {
                      dev.genet.Enclave.of(Vault.class).stop();
                      attempt(pending::join);
                    }
                  }
                }
                """)
            .partition("Vault", "<Taint>explicit</Taint>", "<Secret>Vault#key</Secret>");
  }

  @Test
  void behavesAsThePlainProgramAndEndsWithAFutureStillOpen() {
    assertThat(app.same("clean")).doesNotContain("Exception");
  }

  @Test
  void aDroppedFlowIsFreedOnBothSides() {
    assertThat(app.same("drop")).isEqualTo("false 0\ntrue true\n");
  }

  @Slow
  @Test
  void anAuditorChecksAndSeesTheFlows() throws IOException {
    String out = app.output.toString();
    assertThat(
            Outcome.ofGenet(List.of("verify", out, "--against", app.classes.toString()))
                .succeeded())
        .contains(
            "generated: genet.generated.Flows",
            "generated: genet.generated.java.util.stream.IntStreamFacade");
    String passedBack = "java.io.InputStream of the enclave [from Vault#swap]";
    assertThat(Outcome.ofGenet(List.of("inspect", out)).succeeded())
        .contains("EntryClass: Vault\n", "java.util.Iterator: next\n", passedBack);
    assertThat(app.report().inputRules().states())
        .anyMatch(state -> state.allowed().contains(passedBack));
    assertThat(
            Outcome.ofGenet(
                    List.of("why", out, "dev.genet.internal.flow.IteratorPort$Adapter#next"))
                .succeeded())
        .startsWith("offered by a flow of the enclave: ");
  }

  @Test
  void noSecretFlowsOutAndTheEnclavesEndFailsItsFutures() {
    assertThat(app.partitioned("secret").succeeded())
        .isEqualTo("OutputBlockedException\n".repeat(8) + "6\nEnclaveException\n");
  }
}
