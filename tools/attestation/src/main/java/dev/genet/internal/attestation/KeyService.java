package dev.genet.internal.attestation;

import static dev.genet.internal.attestation.QuoteRefusedException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.shield.Credential;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Serves a {@link Grantor} over HTTP. Nothing that travels is readable. */
public final class KeyService implements AutoCloseable {
  private static final int LARGEST_REQUEST = 64 << 10;
  private static final int BACKLOG = 1024;

  private final HttpServer server;
  private final ExchangeThreads threads = new ExchangeThreads();
  private final Trust trust;
  private final Consumer<String> log;

  /**
   * Who is granted.
   *
   * @param judge null if no quote is accepted
   * @param credential what all callers must have, if anything
   */
  public record Trust(
      @Nullable QuoteJudge judge, boolean insecureSimulated, @Nullable Credential credential) {
    public Trust {
      if (insecureSimulated && credential == null) {
        throw new IllegalArgumentException("Anyone can simulate evidence");
      }
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Answer(int status, byte[] body) {}

  public KeyService(InetSocketAddress address, Grantor grantor, Trust trust, Consumer<String> log)
      throws IOException {
    this.trust = trust;
    this.log = log;
    // Without it, callers who stall would keep their sockets for ever.
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
    server = HttpServer.create(address, BACKLOG);
    server.createContext("/1/challenge", call -> answer(call, request -> grantor.challenge()));
    server.createContext(
        "/1/grant", call -> answer(call, evidence -> grant(grantor, evidence, callerOf(call))));
    server.setExecutor(threads);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  private byte[] grant(Grantor grantor, byte[] evidence, String caller) {
    QuoteJudge judge = trust.judge();
    boolean quoted = Grantor.hasQuote(evidence);
    require(
        quoted ? judge != null : trust.insecureSimulated(),
        quoted
            ? "The key service expects no quote. Start it with --collateral and --mrenclave. [GEN532]"
            : "The evidence is simulated, and the key service wants a quote. Use <Backend>sgx</Backend>. [GEN532]");
    byte[] grant =
        quoted && judge != null
            ? grantor.grantToQuoted(evidence, judge)
            : grantor.grantToSimulated(evidence);
    log.accept(
        "Granted to " + caller + (quoted ? ", on a verified quote." : ", on simulated evidence."));
    return grant;
  }

  private void answer(HttpExchange call, UnaryOperator<byte[]> step) throws IOException {
    try (call) {
      byte[] request = call.getRequestBody().readNBytes(LARGEST_REQUEST);
      String proof =
          Objects.requireNonNullElse(call.getRequestHeaders().getFirst(Credential.HEADER), "");
      Answer answer = threads.work(() -> decide(request, proof, callerOf(call), step));
      call.sendResponseHeaders(answer.status(), answer.body().length);
      call.getResponseBody().write(answer.body());
    }
  }

  private Answer decide(byte[] request, String proof, String caller, UnaryOperator<byte[]> step) {
    try {
      Credential credential = trust.credential();
      require(
          credential == null
              || MessageDigest.isEqual(
                  credential.proofOf(request).getBytes(UTF_8), proof.getBytes(UTF_8)),
          "The credential is missing or wrong. Name its file with -Dgenet.keyCredential=FILE. [GEN530]");
      return new Answer(HttpURLConnection.HTTP_OK, step.apply(request));
    } catch (QuoteRefusedException | BadInputException e) {
      log.accept("Refused " + caller + ". " + e.getMessage());
      return new Answer(
          HttpURLConnection.HTTP_FORBIDDEN, String.valueOf(e.getMessage()).getBytes(UTF_8));
    }
  }

  private static String callerOf(HttpExchange call) {
    return call.getRemoteAddress().getAddress().getHostAddress();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
