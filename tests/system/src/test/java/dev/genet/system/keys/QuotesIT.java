package dev.genet.system.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import dev.genet.internal.attestation.Collateral;
import dev.genet.internal.attestation.QuoteRefusedException;
import dev.genet.internal.attestation.QuoteVerifier;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Owner;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * {@code genet verify-quote} on quotes of real hardware, from Phala's dcap-qvl and R3's Conclave.
 */
class QuotesIT {
  private static final Path QUOTES =
      App.CHECKOUT.resolve(System.getProperty("genet.quotes", "../shared/dcap"));
  private static final Path QUOTE = QUOTES.resolve("phala/sgx_quote");
  private static final Path COLLATERAL = QUOTES.resolve("phala/sgx_quote_collateral.json");
  private static final String MRENCLAVE =
      "33d8736db756ed4997e04ba358d27833188f1932ff7b1d156904d3f560452fbb";
  private static final String MRSIGNER =
      "815f42f11cf64430c30bab7816ba596a1da0130c3b028b673133a66cf9a3e0e6";
  private static final String VALID = "2025-07-01T00:00:00Z";
  private static final String STATUS = "ConfigurationAndSWHardeningNeeded";

  @BeforeAll
  static void requireQuotes() {
    Prerequisites.require(Files.exists(QUOTE), "QuotesIT", "real quotes in -Dgenet.quotes=DIR");
  }

  private static Outcome verify(Path quote, Path collateral, String... options) {
    return Outcome.ofGenet(
        Stream.concat(
                Stream.of(
                    "verify-quote",
                    "--quote",
                    quote.toString(),
                    "--collateral",
                    collateral.toString()),
                Stream.of(options))
            .toList());
  }

  private static String failure(Outcome outcome) {
    assertThat(outcome.status()).as("%s", outcome).isEqualTo(1);
    return outcome.err();
  }

  @Test
  void acceptsOnlyWhatThePolicyAllows() {
    assertThat(
            verify(
                    QUOTE,
                    COLLATERAL,
                    "--at",
                    VALID,
                    "--mrenclave",
                    MRENCLAVE,
                    "--accept-tcb",
                    STATUS)
                .succeeded())
        .contains(
            "is accepted",
            STATUS,
            "INTEL-SA-00289, INTEL-SA-00615\n",
            MRSIGNER,
            "TCB evaluation data number: 17\n",
            "FMSPC: 00a067110000\n",
            "Debug: no",
            HexFormat.of().formatHex("Hello, world!\0".getBytes(UTF_8)));
    Outcome strict =
        verify(
            QUOTE, COLLATERAL, "--at", VALID, "--mrsigner", MRSIGNER, "--min-svn", "1", "--json");
    assertThat(failure(strict)).contains("--accept-tcb " + STATUS, "below 1");
    assertThat(strict.out()).contains("\"accepted\": false", "INTEL-SA-00289");
    assertThat(
            failure(
                verify(
                    QUOTE,
                    COLLATERAL,
                    "--at",
                    VALID,
                    "--mrsigner",
                    MRSIGNER,
                    "--min-tcb-evaluation",
                    "18")))
        .contains("number is 17, below 18");
  }

  @ParameterizedTest
  @CsvSource({
    "2025-06-19T10:56:10Z, TCB info is not valid before",
    "2025-07-19T10:01:19Z, QE identity expired"
  })
  void collateralHasItsPeriod(String at, String words) {
    Outcome outcome =
        verify(QUOTE, COLLATERAL, "--at", at, "--mrenclave", MRENCLAVE, "--accept-tcb", STATUS);
    assertThat(failure(outcome)).contains(words);
    assertThat(outcome.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"icelake, 2021-06-01", "dcap, 2020-11-12"})
  void namesTheOneStaleItemHoweverTheFilesWereSaved(String name, String day, @TempDir Path copy)
      throws IOException {
    Path folder = QUOTES.resolve("conclave/" + name);
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        String text = Files.readString(file, ISO_8859_1);
        if (file.toString().endsWith(".json")) {
          text =
              new GsonBuilder().setPrettyPrinting().create().toJson(JsonParser.parseString(text));
        }
        Files.writeString(
            copy.resolve(file.getFileName()), "\ufeff" + text.replace("\n", "\r\n") + "\r\n");
      }
    }
    for (Path collateral : List.of(folder, copy)) {
      assertThat(
              failure(
                  verify(
                      folder.resolve("quote.bin"),
                      collateral,
                      "--at",
                      day + "T12:00:00Z",
                      "--mrsigner",
                      MRSIGNER)))
          .matches("failed: At \\S+ the TCB info expired at \\S+ Get .*\n");
    }
  }

  @Test
  void collateralOfAnotherPlatformIsRefused() {
    assertThat(
            failure(
                verify(
                    QUOTES.resolve("conclave/icelake/quote.bin"),
                    COLLATERAL,
                    "--at",
                    VALID,
                    "--mrsigner",
                    MRSIGNER)))
        .contains("did not issue the PCK CRL");
  }

  @Test
  void aFlipOfAnyByteBeforeTheCertificatesIsRefused() throws IOException {
    byte[] quote = Files.readAllBytes(QUOTE);
    Collateral collateral = Collateral.read(COLLATERAL);
    int certificates = new String(quote, ISO_8859_1).indexOf("-----BEGIN");
    for (int i = 0; i < certificates; i++) {
      byte[] flipped = quote.clone();
      flipped[i] = (byte) (flipped[i] ^ (1 << (i % 8)));
      assertThatThrownBy(
              () -> QuoteVerifier.INTEL.verify(flipped, collateral, Instant.parse(VALID)),
              "byte %d",
              i)
          .isInstanceOf(QuoteRefusedException.class);
    }
  }

  /** Serves the stored collateral on loopback, in the forms of Intel's caching service. */
  private static HttpServer cache() throws IOException {
    JsonObject stored = JsonParser.parseString(Files.readString(COLLATERAL)).getAsJsonObject();
    UnaryOperator<String> part = name -> stored.get(name).getAsString();
    BiFunction<String, String, byte[]> statement =
        (name, body) ->
            "{\"%s\":%s,\"signature\":\"%s\"}"
                .formatted(body, part.apply(name), part.apply(name + "_signature"))
                .getBytes(UTF_8);
    Map<String, byte[]> bodies =
        Map.of(
            "/v4/tcb?fmspc=00a067110000&update=standard", statement.apply("tcb_info", "tcbInfo"),
            "/v4/qe/identity?update=standard", statement.apply("qe_identity", "enclaveIdentity"),
            "/v4/pckcrl?ca=processor&encoding=der", HexFormat.of().parseHex(part.apply("pck_crl")),
            "/v4/rootcacrl", part.apply("root_ca_crl").getBytes(UTF_8));
    Map<String, String> chains =
        Map.of(
            "TCB-Info-Issuer-Chain", "tcb_info_issuer_chain",
            "SGX-Enclave-Identity-Issuer-Chain", "qe_identity_issuer_chain",
            "SGX-PCK-CRL-Issuer-Chain", "pck_crl_issuer_chain");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        call -> {
          try (call) {
            byte[] body = bodies.getOrDefault(call.getRequestURI().toString(), new byte[0]);
            chains.forEach(
                (header, name) ->
                    call.getResponseHeaders()
                        .add(
                            header,
                            URLEncoder.encode(part.apply(name), UTF_8).replace("+", "%20")));
            call.sendResponseHeaders(body.length == 0 ? 404 : 200, body.length);
            call.getResponseBody().write(body);
          }
        });
    server.start();
    return server;
  }

  private static Outcome fetch(HttpServer cache, Path output, String at, String... platform) {
    String service = "http://localhost:" + cache.getAddress().getPort() + "/v4";
    return Outcome.ofGenet(
        Stream.concat(
                Stream.of("collateral", "--service", service, "--at", at, "--output", "" + output),
                Stream.of(platform))
            .toList());
  }

  @Test
  void fetchesWhatVerifyingNeedsAndReplacesNothingElse(@TempDir Path folder) throws IOException {
    HttpServer cache = cache();
    try {
      Path file = folder.resolve("collateral.json");
      assertThat(fetch(cache, file, VALID, "--quote", QUOTE.toString()).succeeded())
          .contains("FMSPC: 00a067110000", "CA: processor", "number: 17", "2025-07-19T10:01:18Z");
      fetch(cache, file, VALID, "--fmspc", "00A067110000", "--ca", "processor").succeeded();
      verify(QUOTE, file, "--at", VALID, "--mrenclave", MRENCLAVE, "--accept-tcb", STATUS)
          .succeeded();

      String fetched = Files.readString(file);
      assertThat(failure(fetch(cache, file, "2026-01-01T00:00:00Z", "--quote", QUOTE.toString())))
          .contains("expired", "Nothing was written");
      String other = QUOTES.resolve("conclave/icelake/quote.bin").toString();
      assertThat(fetch(cache, file, VALID, "--quote", other).refused()).contains("Name another");
      assertThat(Files.readString(file)).isEqualTo(fetched);

      Path notes = Files.writeString(folder.resolve("notes"), "mine");
      assertThat(fetch(cache, notes, VALID, "--quote", QUOTE.toString()).refused())
          .contains("Name another");
      assertThat(fetch(cache, folder.resolve("new"), VALID, "--quote", other).refused())
          .contains("status 404");
      assertThat(fetch(cache, file, VALID, "--fmspc", "00A067110000").refused()).contains("--ca");
      assertThat(folder.toFile().list()).containsExactlyInAnyOrder("collateral.json", "notes");
    } finally {
      cache.stop(0);
    }
  }

  @Test
  void aKeyServiceRemembersTheNumberAfterARestart(@TempDir Path folder) throws Exception {
    Path key = folder.resolve("owner.pem");
    Owner.ruleOf(key);
    List<String> trust = List.of("--collateral", COLLATERAL.toString(), "--mrsigner", MRSIGNER);
    Path record = folder.resolve("owner.pem.tcb");
    try (Owner owner = new Owner(key, trust, "--secret", "any=" + key)) {
      assertThat(owner.log()).doesNotContain("warning");
      assertThat(record).hasContent("genet-tcb 1\n00a067110000 17 17\n");
    }
    Files.writeString(record, "genet-tcb 1\n00a067110000 18 18\n");
    try (Owner owner = new Owner(key, trust, "--secret", "any=" + key)) {
      assertThat(owner.log()).contains("number 17, and this service has seen 18");
    }
  }

  @Test
  void explainsWrongUsage() {
    assertThat(verify(QUOTE, COLLATERAL).refused()).contains("--mrenclave or --mrsigner");
    assertThat(verify(QUOTE, COLLATERAL, "--mrsigner", "abc").refused()).contains("64 hexadecimal");
    assertThat(verify(QUOTE, COLLATERAL, "--mrsigner", MRSIGNER, "--at", "July").refused())
        .contains("Write it as");
    assertThat(
            verify(QUOTE, COLLATERAL, "--mrsigner", MRSIGNER, "--accept-tcb", "Revoked").refused())
        .contains("cannot be Revoked");
    assertThat(verify(QUOTE, QUOTE, "--mrsigner", MRSIGNER).refused()).contains("is no collateral");
    assertThat(verify(QUOTE, QUOTES, "--mrsigner", MRSIGNER).refused())
        .contains("root_ca_crl.pem", "does not exist");
    assertThat(failure(verify(COLLATERAL, COLLATERAL, "--mrsigner", MRSIGNER)))
        .contains("no SGX quote");
  }
}
