package dev.genet.internal.image;

import com.google.gson.Gson;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.partitioner.deploy.Unpacker;
import dev.genet.internal.partitioner.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import net.fornwall.jelf.ElfFile;

/** An archive's enclave, in the folder that the host would unpack it to. */
record UnpackedEnclave(Path folder, Report report) {
  static final String LABEL = "dev.genet.enclave.";

  static UnpackedEnclave of(Path archive, Path cache) throws IOException {
    List<Path> folders = Unpacker.unpack(archive, cache);
    if (folders.size() > 1) {
      throw new BadInputException(
          archive,
          "holds several enclaves, and an image's labels name one. Use genet unpack in an image of your own. [GEN450]");
    }
    Path folder = folders.get(0);
    return new UnpackedEnclave(
        folder, new Gson().fromJson(Files.readString(folder.resolve("report.json")), Report.class));
  }

  /** Of its signed list, which names the folder. */
  String digest() {
    return folder.getFileName().toString();
  }

  /** Of its Java. */
  int release() {
    return Integer.parseInt(report.jdk().replaceFirst("\\D.*", ""));
  }

  /** As OCI names it. */
  String architecture() throws IOException {
    byte[] launcher = Files.readAllBytes(folder.resolve("runtime/genet/launcher"));
    return ElfFile.from(launcher).e_machine == ElfFile.ARCH_AARCH64 ? "arm64" : "amd64";
  }

  SortedMap<String, String> labels() {
    Report.Housing housing = report.housing();
    SortedMap<String, String> labels =
        new TreeMap<>(
            Map.of(
                LABEL + "digest", digest(),
                LABEL + "signer", report.signer().sha256(),
                LABEL + "backend", report.backend(),
                LABEL + "product", String.valueOf(housing.product()),
                LABEL + "security-version", String.valueOf(housing.securityVersion())));
    Report.Sgx sgx = housing.sgx();
    if (sgx != null) {
      labels.put(LABEL + "mrenclave", sgx.mrenclave());
      labels.put(LABEL + "mrsigner", sgx.mrsigner());
    }
    return labels;
  }

  /** The names of the files that it needs of the system. */
  List<String> needs() {
    List<String> names = new ArrayList<>(report.systemLibraries());
    if (!report.backend().equals("process")) {
      names.add(report.backend().equals("sgx") ? "gramine-sgx" : "gramine-direct");
    }
    return names;
  }
}
