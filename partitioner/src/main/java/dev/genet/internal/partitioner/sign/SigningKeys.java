package dev.genet.internal.partitioner.sign;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.UnrecoverableKeyException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes the signing key from the user's PKCS #12 or JKS keystore, or else the development key. */
public final class SigningKeys {
  /** Where both front ends look for the password, so that it is on no command line. */
  public static final String PASSWORD_VARIABLE = "GENET_KEYSTORE_PASSWORD";

  /** For a JKS key with a password of its own. */
  private static final String KEY_PASSWORD_VARIABLE = "GENET_KEY_PASSWORD";

  private SigningKeys() {}

  /** The password is the first line of its file, else the variable's value, else what is typed. */
  public static SigningKey choose(
      @Nullable Path keystore,
      @Nullable String alias,
      @Nullable Path passwordFile,
      Supplier<Optional<char[]>> prompt) {
    if (keystore == null) {
      if (alias != null || passwordFile != null) {
        throw new BadInputException(
            "", "An alias or a password file is given, but no keystore. Name one. [GEN420]");
      }
      return DevelopmentKey.load();
    }
    String given =
        passwordFile == null
            ? System.getenv(PASSWORD_VARIABLE)
            : TextFiles.read(passwordFile).lines().findFirst().orElse("");
    char[] password =
        Optional.ofNullable(given)
            .map(String::toCharArray)
            .or(prompt)
            .orElseThrow(
                () ->
                    new BadInputException(
                        keystore,
                        "needs a password. Set "
                            + PASSWORD_VARIABLE
                            + ", or name a password file. [GEN421]"));
    return load(keystore, alias, password);
  }

  /** The file of the development key, which is made if there is none. */
  public static Path developmentKey() {
    DevelopmentKey.load();
    return DevelopmentKey.location();
  }

  /** The PEM file for Gramine's signer: the given one, or else a development key. */
  public static Path forSgx(@Nullable Path given) {
    if (given != null && !Files.isRegularFile(given)) {
      throw new BadInputException(
          given, "is not a file. Make a key with gramine-sgx-gen-private-key. [GEN401]");
    }
    return given != null ? given.toAbsolutePath() : DevelopmentKey.forSgx();
  }

  /** Without an alias, the keystore must hold exactly one private key. */
  private static SigningKey load(Path file, @Nullable String alias, char[] password) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(file, "is not a file. Name the keystore itself. [GEN401]");
    }
    try {
      KeyStore store = KeyStore.getInstance(file.toFile(), password);
      SortedSet<String> aliases = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      for (String candidate : Collections.list(store.aliases())) {
        if (store.entryInstanceOf(candidate, KeyStore.PrivateKeyEntry.class)) {
          aliases.add(candidate);
        }
      }
      if (aliases.isEmpty()) {
        throw new BadInputException(
            file, "holds no private key. Make one with keytool -genkeypair -keyalg RSA. [GEN420]");
      }
      if (alias == null ? aliases.size() > 1 : !aliases.contains(alias)) {
        throw new BadInputException(
            file,
            (alias == null ? "holds several keys" : "has no key " + alias)
                + ". Give one of these as the alias: "
                + String.join(", ", aliases)
                + ". [GEN420]");
      }
      String chosen = alias == null ? aliases.first() : alias;
      char[] keyPassword =
          Optional.ofNullable(System.getenv(KEY_PASSWORD_VARIABLE))
              .map(String::toCharArray)
              .orElse(password);
      PrivateKey key = (PrivateKey) store.getKey(chosen, keyPassword);
      if (!Set.of("RSA", "EC").contains(key.getAlgorithm())) {
        throw new BadInputException(
            file,
            "The key " + chosen + " is " + key.getAlgorithm() + ". Use an RSA or EC key. [GEN420]");
      }
      return new SigningKey(
          key,
          Arrays.stream(store.getCertificateChain(chosen))
              .map(X509Certificate.class::cast)
              .toList(),
          false);
    } catch (UnrecoverableKeyException e) {
      throw new BadInputException(
          file,
          "The key has a password of its own. Set " + KEY_PASSWORD_VARIABLE + " to it. [GEN421]");
    } catch (IOException | GeneralSecurityException e) {
      throw new BadInputException(
          file,
          e.getCause() instanceof UnrecoverableKeyException
              ? "The password is wrong. Check "
                  + PASSWORD_VARIABLE
                  + " or the password file. [GEN421]"
              : "is not a keystore that can be read ("
                  + e.getMessage()
                  + "). Use a PKCS #12 or JKS file. [GEN420]");
    }
  }
}
