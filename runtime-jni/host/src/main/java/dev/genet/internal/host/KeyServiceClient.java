package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.shield.Credential;
import dev.genet.internal.wire.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Paths;
import org.jspecify.annotations.Nullable;

/** Relays an enclave's requests to its owner's key service. It can read none of the secrets. */
public final class KeyServiceClient {
  public static final String ADDRESS = "genet.keyService";
  public static final String CREDENTIAL = "genet.keyCredential";

  private static final int TIMEOUT_MILLIS = 30_000;
  private static final int LARGEST_ANSWER = 1 << 20;
  private static final int LARGEST_REFUSAL = 2048;

  private KeyServiceClient() {}

  /** An empty request asks for a challenge. The exception's message is for the user. */
  static Message relay(byte[] request) throws IOException {
    String address = System.getProperty(ADDRESS, "").trim().replaceFirst("/+$", "");
    if (!address.matches("https?://[^/].*")) {
      throw new IOException(
          "It has an <Owner>. Give the address that genet provision prints, as -D"
              + ADDRESS
              + "=URL. [GEN530]");
    }
    String proof = proofOf(request);
    String refusal;
    try {
      HttpURLConnection service =
          (HttpURLConnection)
              URI.create(address + (request.length == 0 ? "/1/challenge" : "/1/grant"))
                  .toURL()
                  .openConnection();
      service.setConnectTimeout(TIMEOUT_MILLIS);
      service.setReadTimeout(TIMEOUT_MILLIS);
      service.setInstanceFollowRedirects(false);
      // A kept connection would leave a thread that pins a web application's class loader.
      service.setRequestProperty("Connection", "close");
      service.setRequestProperty(Credential.HEADER, proof);
      service.setDoOutput(true);
      try (OutputStream out = service.getOutputStream()) {
        out.write(request);
      }
      int status = service.getResponseCode();
      if (status == HttpURLConnection.HTTP_OK) {
        return read(service.getInputStream(), LARGEST_ANSWER);
      }
      refusal =
          status == HttpURLConnection.HTTP_FORBIDDEN
              ? new String(read(service.getErrorStream(), LARGEST_REFUSAL).toBytes(), UTF_8)
              : "It answered with status " + status + ". Check the address. [GEN530]";
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(
          "The key service at "
              + address
              + " cannot be reached ("
              + e
              + "). Check that genet provision runs there. [GEN530]",
          e);
    }
    throw new IOException(
        "The key service at " + address + " refused. " + refusal.replaceAll("\\p{Cntrl}", " "));
  }

  private static String proofOf(byte[] request) throws IOException {
    String file = System.getProperty(CREDENTIAL);
    return file == null ? "none" : Credential.read(Paths.get(file)).proofOf(request);
  }

  /** Ignores what comes beyond the limit. */
  private static Message read(@Nullable InputStream answer, int limit) throws IOException {
    Message message = new Message(limit);
    byte[] chunk = new byte[8192];
    try (InputStream in = answer) {
      for (int count;
          in != null
              && (count = in.read(chunk, 0, Math.min(chunk.length, limit - message.size())))
                  > 0; ) {
        message.putBytes(chunk, 0, count);
      }
    }
    return message;
  }
}
