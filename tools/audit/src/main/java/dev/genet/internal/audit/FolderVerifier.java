package dev.genet.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Checks an output folder's signatures and every digest. */
public final class FolderVerifier {
  private static final String LIST = "digests.txt";
  private static final String SIGNATURE = "digests.sig";
  private static final String HEADER = "genet-digests 1";
  private static final Pattern LINE = Pattern.compile("([0-9a-f]{64})  (.+)");

  private final Path folder;
  private final Map<String, String> runtime = new TreeMap<>();
  private final List<String> problems = new ArrayList<>();

  private FolderVerifier(Path folder) {
    this.folder = folder;
  }

  /** Whether the folder is an output at all, however damaged. */
  public static boolean looksLikeOutput(Path folder) {
    return Stream.of(LIST, SIGNATURE, "enclave.jar", "host.jar")
        .anyMatch(name -> Files.exists(folder.resolve(name)));
  }

  static Verdict verify(Path folder) {
    return new FolderVerifier(folder).run();
  }

  private Verdict run() {
    String signerName = "an unknown signer";
    int files = 0;
    String reading = LIST;
    try {
      byte[] list = Files.readAllBytes(folder.resolve(LIST));
      files = checkFiles(new String(list, UTF_8).lines().toList());
      reading = "host.jar";
      X509Certificate signer = pinnedSigner();
      signerName =
          signer.getSubjectX500Principal().getName()
              + " (SHA-256 "
              + Sha256.of(signer.getEncoded())
              + ")";
      reading = SIGNATURE;
      checkSignature(list, signer);
      reading = "enclave.jar";
      checkJar(signer);
    } catch (NoSuchFileException e) {
      problems.add(reading + " is missing.");
    } catch (IOException
        | UncheckedIOException
        | GeneralSecurityException
        | SecurityException
        | IllegalArgumentException e) {
      problems.add(reading + " is damaged (" + e.getMessage() + ").");
    }
    return new Verdict(signerName, files, runtime, problems.stream().distinct().toList());
  }

  private int checkFiles(List<String> lines) throws IOException {
    if (lines.isEmpty() || !lines.get(0).equals(HEADER)) {
      throw new IOException(
          "it does not start with \"" + HEADER + "\"; a later Genet may have written it");
    }
    Path root = folder.toRealPath();
    SortedSet<String> present = new TreeSet<>();
    try (Stream<Path> files = Files.walk(root)) {
      files
          .filter(file -> !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS))
          .forEach(file -> present.add(root.relativize(file).toString()));
    }
    for (String line : lines.subList(1, lines.size())) {
      Matcher entry = LINE.matcher(line);
      if (!entry.matches()) {
        throw new IOException("a line is malformed");
      }
      String name = entry.group(2);
      if (name.startsWith("runtime/")) {
        runtime.put(name, entry.group(1));
      }
      if (!present.remove(name) || !Files.isRegularFile(root.resolve(name))) {
        problems.add(name + " is missing.");
      } else if (!Sha256.of(root.resolve(name)).equals(entry.group(1))) {
        problems.add(name + " has changed since it was signed.");
      }
    }
    present.removeAll(Set.of(LIST, SIGNATURE));
    present.forEach(name -> problems.add(name + " is not in the signed list."));
    return lines.size() - 1;
  }

  private X509Certificate pinnedSigner() throws IOException, GeneralSecurityException {
    try (ZipFile host = new ZipFile(folder.resolve("host.jar").toFile())) {
      ZipEntry pin =
          host.stream()
              .filter(
                  entry -> entry.getName().matches("META-INF/genet/enclaves/[^/]+/signer\\.der"))
              .findFirst()
              .orElseThrow(() -> new IOException("it pins no signer"));
      return (X509Certificate)
          CertificateFactory.getInstance("X.509").generateCertificate(host.getInputStream(pin));
    }
  }

  private void checkSignature(byte[] list, X509Certificate signer)
      throws IOException, GeneralSecurityException {
    PublicKey key = signer.getPublicKey();
    Signature check =
        Signature.getInstance(
            key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
    check.initVerify(key);
    check.update(list);
    if (!check.verify(Files.readAllBytes(folder.resolve(SIGNATURE)))) {
      problems.add(LIST + " is not signed by the key that host.jar pins.");
    }
  }

  private void checkJar(X509Certificate signer) throws IOException {
    try (JarFile jar = new JarFile(folder.resolve("enclave.jar").toFile(), true)) {
      Set<String> names = new HashSet<>();
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (!names.add(entry.getName())) {
          problems.add("enclave.jar has " + entry.getName() + " twice.");
        }
        // An entry's signers are known once all of it is read.
        jar.getInputStream(entry).transferTo(OutputStream.nullOutputStream());
        Certificate[] signers = entry.getCertificates();
        if (!entry.isDirectory()
            && !entry.getName().startsWith("META-INF/GENET.")
            && (signers == null || !Arrays.asList(signers).contains(signer))) {
          problems.add("enclave.jar has entries that the pinned key did not sign.");
        }
      }
      Manifest manifest = Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new);
      manifest.getEntries().keySet().stream()
          .filter(name -> !name.endsWith("/") && !names.contains(name))
          .sorted()
          .forEach(name -> problems.add("enclave.jar lacks " + name + ", which was signed."));
    }
  }
}
