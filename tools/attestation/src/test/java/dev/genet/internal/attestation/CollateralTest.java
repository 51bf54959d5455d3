package dev.genet.internal.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.genet.internal.attestation.CollateralService.Download;
import dev.genet.internal.attestation.CollateralService.Update;
import dev.genet.internal.attestation.PlatformKind.Authority;
import dev.genet.internal.model.BadInputException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Collateral in the forms in which it is served, from files and from a server on loopback. */
class CollateralTest {
  private static final PlatformKind PLATFORM = new PlatformKind("00a0", Authority.platform);

  @TempDir Path folder;
  private final Forge forge = new Forge();
  private final Map<String, Served> served = new ConcurrentHashMap<>();
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @SuppressWarnings("ArrayRecordComponent")
  private record Served(int status, byte[] body, String header, String value) {}

  @BeforeEach
  void listen() throws Exception {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v4/",
        call -> {
          try (call) {
            asked.add(call.getRequestURI().toString());
            Served answer = served.get(call.getRequestURI().getPath().substring("/v4/".length()));
            call.getResponseHeaders().add(answer.header(), answer.value());
            call.sendResponseHeaders(answer.status(), answer.body().length);
            call.getResponseBody().write(answer.body());
          }
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private static String urlEncoded(String chain) {
    return URLEncoder.encode(chain, UTF_8).replace("+", "%20");
  }

  private static byte[] list(String pem, String form) throws Exception {
    byte[] der = Pem.derOfCrl(pem.getBytes(UTF_8));
    return switch (form) {
      case "der" -> der;
      case "hex" -> (HexFormat.of().formatHex(der) + "\r\n").getBytes(UTF_8);
      default -> pem.getBytes(UTF_8);
    };
  }

  private static byte[] answer(String name, Collateral.Statement statement) {
    return "{\"%s\":%s,\"signature\":\"%s\"}"
        .formatted(name, statement.json(), statement.signature())
        .getBytes(UTF_8);
  }

  private void serve(String path, byte[] body, String header, String chain) {
    served.put(path, new Served(200, body, header, urlEncoded(chain)));
  }

  private void serve() throws Exception {
    Collateral all = forge.collateral();
    serve("tcb", answer("tcbInfo", all.tcbInfo()), "TCB-Info-Issuer-Chain", all.tcbInfo().chain());
    serve(
        "qe/identity",
        answer("enclaveIdentity", all.qeIdentity()),
        "SGX-Enclave-Identity-Issuer-Chain",
        all.qeIdentity().chain());
    serve("pckcrl", list(all.pckCrl(), "der"), "SGX-PCK-CRL-Issuer-Chain", forge.authorityChain());
    serve("rootcacrl", list(all.rootCrl(), "hex"), "Request-ID", "1");
  }

  private Download fetch(PlatformKind platform) {
    URI address = URI.create("http://localhost:" + server.getAddress().getPort() + "/v4/");
    return new CollateralService(address, CollateralService.usualRootCrl(address))
        .fetch(platform, Update.early, forge.verifier(), Forge.NOW);
  }

  private void assertVerifies(Path collateral) throws Exception {
    assertThat(forge.verifier().verify(forge.quote(), Collateral.read(collateral), Forge.NOW))
        .isEqualTo(forge.verify());
  }

  @ParameterizedTest
  @CsvSource({"pem, pem", "der, pem", "hex, pem", "der, der", "der, crl", "hex, hex"})
  void aFolderMayHoldTheAnswersAsTheyCame(String form, String ending) throws Exception {
    Collateral all = forge.collateral();
    Files.write(folder.resolve("root_ca_crl." + ending), list(all.rootCrl(), form));
    Files.write(folder.resolve("pck_crl." + ending), list(all.pckCrl(), form));
    Files.write(folder.resolve("tcb_info.json"), answer("tcbInfo", all.tcbInfo()));
    Files.write(folder.resolve("qe_identity.json"), answer("enclaveIdentity", all.qeIdentity()));
    Files.writeString(
        folder.resolve("tcb_info_issuer_chain.pem"),
        "TCB-Info-Issuer-Chain: " + urlEncoded(all.tcbInfo().chain()) + "\r\n");
    Files.writeString(
        folder.resolve("qe_identity_issuer_chain.pem"),
        urlEncoded(all.qeIdentity().chain()).replace("%2B", "+"));
    assertVerifies(folder);

    for (String file : List.of("tcb_info_issuer_chain.pem", "pck_crl." + ending)) {
      Files.writeString(folder.resolve(file), "<html>100% busy</html>");
      assertThatThrownBy(() -> Collateral.read(folder))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(file + ": is no collateral");
    }
  }

  @Test
  void whatIsFetchedForAQuoteVerifiesIt() throws Exception {
    serve();
    Download download = fetch(forge.verifier().platformOf(forge.quote()));
    assertThat(asked)
        .containsExactlyInAnyOrder(
            "/v4/tcb?fmspc=00a0&update=early",
            "/v4/qe/identity?update=early",
            "/v4/pckcrl?ca=platform&encoding=der",
            "/v4/rootcacrl");
    assertThat(download.evaluation()).isEqualTo(new Evaluation("00a0", 17, 17));
    assertThat(download.expiry()).isEqualTo(Forge.NOW.plus(Duration.ofDays(9)));
    assertVerifies(Files.writeString(folder.resolve("all.json"), download.collateral().toJson()));
  }

  @Test
  void onlyIntelsOwnServiceLeadsToAnotherHost() {
    assertThat(CollateralService.usualRootCrl(URI.create(CollateralService.INTEL)))
        .hasPath("/IntelSGXRootCA.der");
    assertThat(CollateralService.usualRootCrl(URI.create("https://cache.example/v4/")))
        .hasToString("https://cache.example/v4/rootcacrl");
  }

  @ParameterizedTest
  @CsvSource({"root CRL", "PCK CRL", "TCB info", "QE identity"})
  void nothingForgedOrStaleIsHandedOn(String what) throws Exception {
    for (var fault : List.of(forge.signedByAStranger, forge.expired)) {
      fault.add(what);
      serve();
      assertThatThrownBy(() -> fetch(PLATFORM))
          .isInstanceOf(QuoteRefusedException.class)
          .hasMessageContaining(what);
      fault.clear();
    }
  }

  @ParameterizedTest
  @CsvSource({"00b0, platform", "00a0, processor"})
  void norIsAnotherPlatforms(String fmspc, Authority ca) throws Exception {
    serve();
    assertThatThrownBy(() -> fetch(new PlatformKind(fmspc, ca)))
        .hasMessageContaining("FMSPC 00a0 and the platform CA");
  }

  @ParameterizedTest
  @CsvSource({
    "tcb, 404, 1, and the FMSPC",
    "tcb, 302, 1, status 302",
    "qe/identity, 429, 1, Try again later",
    "qe/identity, 200, 1, without the header SGX-Enclave-Identity-Issuer-Chain",
    "rootcacrl, 200, 9, is no collateral",
    "pckcrl, 200, 5000000, larger than 4 MB"
  })
  void aUselessAnswerIsNamed(String path, int status, int length, String words) throws Exception {
    serve();
    served.put(path, new Served(status, new byte[length], "Location", "/v4/rootcacrl"));
    assertThatThrownBy(() -> fetch(PLATFORM))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("/v4/" + path, words);
  }
}
