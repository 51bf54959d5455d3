package dev.genet.internal.attestation;

import com.google.gson.JsonObject;

/**
 * The TCB evaluation data numbers of one kind of platform's collateral. Intel raises the number
 * when it judges platforms anew, and goes on signing the earlier, more lenient judgements.
 */
public record Evaluation(String fmspc, int tcbInfo, int qeIdentity) {
  static Evaluation of(JsonObject tcbInfo, JsonObject qeIdentity) {
    return new Evaluation(
        Json.hex(tcbInfo, "fmspc"),
        Json.number(tcbInfo, "tcbEvaluationDataNumber"),
        Json.number(qeIdentity, "tcbEvaluationDataNumber"));
  }

  /** Collateral is as old as its older half. */
  public int number() {
    return Math.min(tcbInfo, qeIdentity);
  }

  public boolean isBelow(Evaluation other) {
    return tcbInfo < other.tcbInfo || qeIdentity < other.qeIdentity;
  }

  Evaluation raisedTo(Evaluation other) {
    return new Evaluation(
        fmspc, Math.max(tcbInfo, other.tcbInfo), Math.max(qeIdentity, other.qeIdentity));
  }

  /** For a message. */
  public String numbers() {
    return tcbInfo == qeIdentity
        ? Integer.toString(tcbInfo)
        : tcbInfo + " (TCB info) and " + qeIdentity + " (QE identity)";
  }
}
