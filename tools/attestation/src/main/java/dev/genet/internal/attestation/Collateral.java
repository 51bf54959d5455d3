package dev.genet.internal.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonSyntaxException;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What Intel publishes for judging a platform's quotes. Nothing in it is verified yet. The lists
 * are PEM.
 */
public record Collateral(String rootCrl, String pckCrl, Statement tcbInfo, Statement qeIdentity) {
  static final int LARGEST_FILE = 4 << 20;

  /** JSON exactly as it was signed, its signature in hexadecimal, and the signer's chain as PEM. */
  public record Statement(String json, String signature, String chain) {
    /** Intel signs the body without white space, so an answer may have been laid out anew. */
    static Statement of(String answer, String body, String chain) {
      JsonObject signed = JsonParser.parseString(answer).getAsJsonObject();
      return new Statement(
          Json.object(signed, body).toString(), Json.text(signed, "signature"), chain);
    }
  }

  /** Reads one JSON file, or a folder of the files that Intel's service gives. */
  public static Collateral read(Path path) {
    if (Files.isDirectory(path)) {
      return new Collateral(
          crlIn(path, "root_ca_crl"),
          crlIn(path, "pck_crl"),
          statementIn(path, "tcb_info", "tcbInfo"),
          statementIn(path, "qe_identity", "enclaveIdentity"));
    }
    return fromText(
        path,
        text -> {
          JsonObject all = JsonParser.parseString(text).getAsJsonObject();
          return new Collateral(
              Pem.ofCrl(Json.text(all, "root_ca_crl").getBytes(UTF_8)),
              Pem.ofCrl(Json.text(all, "pck_crl").getBytes(UTF_8)),
              statementIn(all, "tcb_info"),
              statementIn(all, "qe_identity"));
        });
  }

  /** The one file that {@link #read} takes. */
  public String toJson() {
    JsonObject all = new JsonObject();
    all.addProperty("root_ca_crl", hexOf(rootCrl));
    all.addProperty("pck_crl", hexOf(pckCrl));
    add(all, "tcb_info", tcbInfo);
    add(all, "qe_identity", qeIdentity);
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(all) + "\n";
  }

  private static String hexOf(String crl) {
    try {
      return HexFormat.of().formatHex(Pem.derOfCrl(crl.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void add(JsonObject all, String name, Statement statement) {
    all.addProperty(name, statement.json());
    all.addProperty(name + "_signature", statement.signature());
    all.addProperty(name + "_issuer_chain", statement.chain());
  }

  private static Statement statementIn(JsonObject all, String name) {
    return new Statement(
        Json.text(all, name),
        Json.text(all, name + "_signature"),
        Pem.ofChain(Json.text(all, name + "_issuer_chain")));
  }

  private static Statement statementIn(Path folder, String name, String body) {
    String chain = fromText(folder.resolve(name + "_issuer_chain.pem"), Pem::ofChain);
    return fromText(folder.resolve(name + ".json"), text -> Statement.of(text, body, chain));
  }

  private static String crlIn(Path folder, String name) {
    Path file =
        Stream.of(".pem", ".der", ".crl", ".hex")
            .map(ending -> folder.resolve(name + ending))
            .filter(Files::exists)
            .findFirst()
            .orElse(folder.resolve(name + ".pem"));
    return parse(file, () -> Pem.ofCrl(bytesOf(file)));
  }

  private static <T> T fromText(Path file, Function<String, T> parser) {
    try {
      String text = TextFiles.decode(bytesOf(file), UTF_8);
      return parse(file, () -> parser.apply(text));
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }

  static byte[] bytesOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return bytesOf(file, in);
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }

  static byte[] bytesOf(Object source, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
    if (bytes.length > LARGEST_FILE) {
      throw new BadInputException(
          source, "is larger than 4 MB, as no quote or collateral is. Check the path. [GEN401]");
    }
    return bytes;
  }

  /** Blames the file or address for whatever the parser cannot make sense of. */
  static <T> T parse(Object source, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (JsonParseException
        | IllegalStateException
        | IllegalArgumentException
        | StackOverflowError e) {
      String first =
          e instanceof JsonSyntaxException
              ? "it is not valid JSON"
              : String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new BadInputException(
          source,
          "is no collateral (%.120s). Get it with genet collateral. [GEN810]".formatted(first));
    }
  }
}
