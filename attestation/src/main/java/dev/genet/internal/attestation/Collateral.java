package dev.genet.internal.attestation;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonSyntaxException;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;

/**
 * What Intel publishes for judging a platform's quotes. Nothing in it is verified yet. The lists
 * are PEM.
 */
public record Collateral(String rootCrl, String pckCrl, Statement tcbInfo, Statement qeIdentity) {
  static final int LARGEST_FILE = 4 << 20;

  /** JSON exactly as it was signed, its signature in hexadecimal, and the signer's chain as PEM. */
  public record Statement(String json, String signature, String chain) {}

  /** Reads one JSON file, or a folder of the files that Intel's service gives. */
  public static Collateral read(Path path) {
    if (Files.isDirectory(path)) {
      return new Collateral(
          textOf(path.resolve("root_ca_crl.pem")),
          textOf(path.resolve("pck_crl.pem")),
          statementIn(path, "tcb_info", "tcbInfo"),
          statementIn(path, "qe_identity", "enclaveIdentity"));
    }
    try {
      JsonObject all = JsonParser.parseString(textOf(path)).getAsJsonObject();
      return new Collateral(
          crlIn(all, "root_ca_crl"),
          crlIn(all, "pck_crl"),
          statementIn(all, "tcb_info"),
          statementIn(all, "qe_identity"));
    } catch (JsonParseException | IllegalStateException | IllegalArgumentException e) {
      throw malformed(path, e);
    }
  }

  private static Statement statementIn(JsonObject all, String name) {
    return new Statement(
        Json.text(all, name),
        Json.text(all, name + "_signature"),
        Json.text(all, name + "_issuer_chain"));
  }

  /** Intel signs the body without white space, so a file may have been laid out anew. */
  private static Statement statementIn(Path folder, String name, String body) {
    Path file = folder.resolve(name + ".json");
    try {
      JsonObject signed = JsonParser.parseString(textOf(file)).getAsJsonObject();
      return new Statement(
          Json.object(signed, body).toString(),
          Json.text(signed, "signature"),
          textOf(folder.resolve(name + "_issuer_chain.pem")));
    } catch (JsonParseException | IllegalStateException | StackOverflowError e) {
      throw malformed(file, e);
    }
  }

  private static String crlIn(JsonObject all, String name) {
    byte[] der = HexFormat.of().parseHex(Json.text(all, name));
    return "-----BEGIN X509 CRL-----\n%s\n-----END X509 CRL-----\n"
        .formatted(Base64.getMimeEncoder().encodeToString(der));
  }

  private static String textOf(Path file) {
    requireSmall(file);
    return TextFiles.read(file);
  }

  static void requireSmall(Path file) {
    if (file.toFile().length() > LARGEST_FILE) {
      throw new BadInputException(
          file, "is larger than 4 MB, as no quote or collateral is. Check the path.");
    }
  }

  private static BadInputException malformed(Path file, Throwable cause) {
    String first =
        cause instanceof JsonSyntaxException
            ? "it is not valid JSON"
            : String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    return new BadInputException(
        file, "is no collateral (%.120s). Download it again.".formatted(first));
  }
}
