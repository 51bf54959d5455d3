package dev.genet.internal.attestation;

import static dev.genet.internal.attestation.QuoteRefusedException.require;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Intel's judgement of all that has at least these security versions. */
record TcbLevel(List<Integer> versions, TcbStatus status, List<String> advisories) {
  static TcbLevel ofPlatform(JsonObject tcbInfo, Platform platform) {
    int version = Json.number(tcbInfo, "version");
    require(
        (version == 2 || (version == 3 && Json.text(tcbInfo, "id").equals("SGX")))
            && Json.number(tcbInfo, "tcbType") == 0,
        "The TCB info is not SGX's, of version 2 or 3.");
    require(
        Json.hex(tcbInfo, "fmspc").equals(platform.fmspc())
            && Json.hex(tcbInfo, "pceId").equals(platform.pceId()),
        "The TCB info is for another kind of platform. Get that of FMSPC "
            + platform.fmspc()
            + " with genet collateral.");
    return best(
        "the platform",
        tcbInfo,
        platform.versions(),
        tcb ->
            Stream.concat(componentsOf(tcb, version), Stream.of(Json.number(tcb, "pcesvn")))
                .toList());
  }

  static TcbLevel ofQuotingEnclave(JsonObject identity, Report report) {
    require(
        Json.number(identity, "version") == 2 && Json.text(identity, "id").equals("QE"),
        "The QE identity is not that of SGX's quoting enclave, in version 2.");
    require(
        Json.hex(identity, "mrsigner").equals(report.mrsigner())
            && Json.number(identity, "isvprodid") == report.product()
            && fitsMask(identity, "miscselect", report.miscselect())
            && fitsMask(identity, "attributes", report.attributes()),
        "The enclave that made the quote is not Intel's quoting enclave.");
    return best(
        "the quoting enclave",
        identity,
        List.of(report.svn()),
        tcb -> List.of(Json.number(tcb, "isvsvn")));
  }

  private static Stream<Integer> componentsOf(JsonObject tcb, int version) {
    return version == 2
        ? IntStream.rangeClosed(1, Platform.COMPONENTS)
            .mapToObj(i -> Json.number(tcb, (i < 10 ? "sgxtcbcomp0" : "sgxtcbcomp") + i + "svn"))
        : Json.list(tcb, "sgxtcbcomponents").stream()
            .map(component -> Json.number(component.getAsJsonObject(), "svn"));
  }

  private static boolean fitsMask(JsonObject identity, String name, String actual) {
    return new BigInteger(actual, 16)
        .and(new BigInteger(Json.hex(identity, name + "Mask"), 16))
        .equals(new BigInteger(Json.hex(identity, name), 16));
  }

  /** The highest level of which no version is above the actual one. */
  private static TcbLevel best(
      String what,
      JsonObject statement,
      List<Integer> actual,
      Function<JsonObject, List<Integer>> versionsOf) {
    return Json.list(statement, "tcbLevels").stream()
        .map(JsonElement::getAsJsonObject)
        .map(level -> parse(level, versionsOf.apply(Json.object(level, "tcb"))))
        .filter(level -> level.isReachedBy(actual))
        .max(Comparator.comparing(level -> level.versions.toArray(Integer[]::new), Arrays::compare))
        .orElseThrow(
            () ->
                new QuoteRefusedException(
                    "Intel knows no TCB level as old as that of " + what + ". Update it."));
  }

  private static TcbLevel parse(JsonObject level, List<Integer> versions) {
    return new TcbLevel(
        versions,
        TcbStatus.valueOf(Json.text(level, "tcbStatus")),
        level.has("advisoryIDs")
            ? Json.list(level, "advisoryIDs").stream().map(JsonElement::getAsString).toList()
            : List.of());
  }

  private boolean isReachedBy(List<Integer> actual) {
    return versions.size() == actual.size()
        && IntStream.range(0, actual.size()).allMatch(i -> actual.get(i) >= versions.get(i));
  }
}
