package dev.genet.internal.cli;

import dev.genet.internal.attestation.Collateral;
import dev.genet.internal.attestation.CollateralService;
import dev.genet.internal.attestation.Evaluation;
import dev.genet.internal.attestation.PlatformKind;
import dev.genet.internal.attestation.QuoteRefusedException;
import dev.genet.internal.attestation.QuoteVerifier;
import dev.genet.internal.audit.Outline;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.WholeFile;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "collateral",
    description = "Fetches what verify-quote and provision need to judge a platform's quotes.")
final class CollateralCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--quote", paramLabel = "FILE", description = "Any quote of the platform.")
  private @Nullable Path quote;

  @Option(
      names = "--fmspc",
      paramLabel = "HEX",
      description = "Without a quote, the kind of platform.")
  private @Nullable String fmspc;

  @Option(
      names = "--ca",
      paramLabel = "NAME",
      description = "Without a quote, who certified it: ${COMPLETION-CANDIDATES}.")
  private PlatformKind.@Nullable Authority ca;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "The JSON file to make or renew.")
  private Path output;

  @Option(
      names = "--service",
      paramLabel = "URL",
      description = "Intel's service or a cache of it. By default ${DEFAULT-VALUE}.")
  private String service = CollateralService.INTEL;

  @Option(
      names = "--root-crl",
      paramLabel = "URL",
      description = "The root's revocation list. By default Intel's, or the cache's copy.")
  private @Nullable String rootCrl;

  @Option(
      names = "--update",
      paramLabel = "KIND",
      description = "Which of Intel's evaluations: standard, the default, or early.")
  private CollateralService.Update update = CollateralService.Update.standard;

  @Mixin private InstantOption at;

  @Override
  public Integer call() {
    URI address = url("--service", service.strip().replaceFirst("/*$", "/"));
    CollateralService source =
        new CollateralService(
            address,
            rootCrl == null ? CollateralService.usualRootCrl(address) : url("--root-crl", rootCrl));
    PrintWriter out = spec.commandLine().getOut();
    try {
      PlatformKind platform = platform();
      out.println("FMSPC: " + platform.fmspc());
      out.println("CA: " + platform.ca());
      Evaluation earlier = evaluationInOutput(platform);
      CollateralService.Download download =
          source.fetch(platform, update, QuoteVerifier.INTEL, at.instant());
      if (earlier != null && download.evaluation().isBelow(earlier)) {
        return failed(
            "The service gave the TCB evaluation data number %s, and %s has %s. Pass --update early, or name another file."
                .formatted(download.evaluation().numbers(), output, earlier.numbers()));
      }
      WholeFile.replace(output, download.collateral().toJson());
      out.println("TCB evaluation data number: " + download.evaluation().numbers());
      out.println("Wrote " + output + ". Renew it before " + download.expiry() + ".");
      return Genet.DONE;
    } catch (QuoteRefusedException e) {
      return failed(String.valueOf(e.getMessage()));
    }
  }

  private int failed(String why) {
    spec.commandLine()
        .getErr()
        .println("failed: " + Outline.printable(why) + " Nothing was written.");
    return Genet.CHECK_FAILED;
  }

  private PlatformKind platform() {
    if (quote != null && fmspc == null && ca == null) {
      return QuoteVerifier.INTEL.platformOf(QuoteVerifier.readQuote(quote));
    }
    if (quote != null || fmspc == null || ca == null || !fmspc.strip().matches("\\p{XDigit}{12}")) {
      throw new BadInputException(
          "collateral",
          "needs one platform. Pass --quote, or else --ca and the 12 hexadecimal digits of --fmspc. [GEN811]");
    }
    return new PlatformKind(fmspc.strip().toLowerCase(Locale.ROOT), ca);
  }

  /** Only the same platform's collateral is replaced, so a slip of the path loses nothing. */
  private @Nullable Evaluation evaluationInOutput(PlatformKind platform) {
    if (!Files.exists(output)) {
      return null;
    }
    BadInputException other =
        new BadInputException(
            output,
            "exists, and is no file of this platform's collateral. Name another file. [GEN811]");
    Evaluation earlier;
    try {
      earlier = QuoteVerifier.INTEL.evaluationOf(Collateral.read(output));
    } catch (BadInputException | QuoteRefusedException e) {
      throw other;
    }
    if (Files.isDirectory(output) || !earlier.fmspc().equals(platform.fmspc())) {
      throw other;
    }
    return earlier;
  }

  private static URI url(String option, String typed) {
    BadInputException malformed =
        new BadInputException(option, "is no URL. Write it as https://HOST/PATH. [GEN811]");
    try {
      URI url = URI.create(typed.strip());
      if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
        throw malformed;
      }
      return url;
    } catch (IllegalArgumentException e) {
      throw malformed;
    }
  }
}
