package dev.genet.internal.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes to the orders and manifests that the first release wrote. Never write those again. */
class GramineManifestTest {
  private static final Path STORED = Path.of("src/test/resources/manifests-1");
  private static final Pattern OWN_FILE =
      Pattern.compile("uri = \"file:7/([^\"]+)\",?\\ssha256 = \"(\\w+)\"");

  private String orders = "";
  private String manifest = "";
  private final Map<String, String> files = new TreeMap<>();

  private void load(String backend) throws IOException {
    orders = Files.readString(STORED.resolve(backend).resolve("jail.txt"));
    manifest = Files.readString(STORED.resolve(backend).resolve("enclave.manifest"));
    OWN_FILE.matcher(manifest).results().forEach(file -> files.put(file.group(1), file.group(2)));
  }

  private List<String> problems() throws IOException {
    return GramineManifest.of(manifest).problemsWith(Jail.of(orders), files);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sgx", "gramine-direct"})
  void whatTheReleaseWroteIsAccepted(String backend) throws IOException {
    load(backend);
    assertThat(problems()).isEmpty();
    assertThat(Jail.of(orders).problems()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/dev/urandom", "/etc", "/genet/work/vault", "/genet/tmp", "/elsewhere"})
  void aMountThatWasNotOrderedIsRefused(String path) throws IOException {
    load("sgx");
    manifest += "[[fs.mounts]]\ntype = 'chroot'\npath = '" + path + "'\nuri = 'file:8/open'\n";
    assertThat(problems()).singleElement().asString().contains("fs.mounts", "path=" + path);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "type = \"encrypted\"|type = \"chroot\"|fs.mounts",
        "type = \"tmpfs\"|type = \"chroot\"|fs.mounts",
        "key_name = \"mount5\"|key_name = \"_sgx_mrsigner\"|fs.mounts",
        "enable_recovery = true|enable_recovery = false|fs.mounts",
        "\"file:8/open\",|\"file:8\",|sgx.allowed_files",
        "\"file:8/open\",|\"file:8/open\", \"file:8/known\",|sgx.allowed_files",
        "\"file:8/known/a.txt\"|\"file:8/known/c.txt\"|does not trust file:8/known/a.txt",
        "87428fc5|00000000|does not trust file:8/known/a.txt",
        "\"inside-gramine\"|\"probe\"|loader.argv",
        "start_dir = \"/genet/work\"|start_dir = \"/genet/keys\"|fs.start_dir",
        "subprocesses = true|subprocesses = false|sys.disallow_subprocesses",
        "use_exinfo = true|use_exinfo = false|sgx.use_exinfo",
        "isvprodid = 1|isvprodid = 2|sgx.isvprodid",
        "isvsvn = 2|isvsvn = 3|sgx.isvsvn"
      })
  void everyOtherDepartureFromTheOrdersIsRefused(String from, String to, String problem)
      throws IOException {
    load("sgx");
    manifest = manifest.replace(from, to);
    assertThat(problems()).anyMatch(found -> found.contains(problem));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "read-only /etc|the loader takes from /etc/ld.so.preload",
        "plain /srv/../usr/local|the loader takes from /usr/local/lib",
        "trusted /etc/ld.so.preload|the loader takes",
        "plain /usr/lib64/libz.so.1|the loader takes",
        "plain /lib/x86_64-linux-gnu/glibc-hwcaps/x86-64-v3|the loader takes",
        "key-file /etc/ld.so.preload|the loader takes",
        "plain /dev/urandom|own system",
        "plain ../tmp|own system",
        "plain /genet/work/new|own system",
        "plain vault/inner|overlaps",
        "plain .|overlaps",
        "|would read otherwise",
        "oldest 65536|would read otherwise",
        "backend sgx2|would read otherwise"
      })
  void ordersThatLetTheHostInAreRefused(String line, String problem) throws IOException {
    load("sgx");
    Jail jail = Jail.of(orders + (line == null ? "" : line) + "\nuses sealing\n");
    assertThat(jail.problems()).singleElement().asString().contains(problem);
  }

  @Test
  void foldersOfDataBesideTheLoadersAreAccepted() throws IOException {
    load("sgx");
    assertThat(Jail.of(orders + "plain /etc/acme\nplain /usr/lib/acme\nplain etc\n").problems())
        .isEmpty();
  }

  @Test
  void theSignatureMustHaveTheOrderedIdentity() throws IOException {
    Jail jail = Jail.of("genet-jail 1\nmrsigner aa\nproduct 1\nsecurity 2\n");
    assertThat(new SgxIdentity("", "aa", 1, 2, true).isOrderedBy(jail)).isTrue();
    assertThat(
            List.of(
                new SgxIdentity("", "bb", 1, 2, true),
                new SgxIdentity("", "aa", 2, 2, true),
                new SgxIdentity("", "aa", 1, 3, true)))
        .noneMatch(identity -> identity.isOrderedBy(jail));
  }
}
