package dev.genet.internal.typecheck.heap;

import java.util.regex.Pattern;

/**
 * Follows outcomes through futures. It is only a guess, since it takes each stage to run at once.
 */
public final class Futures {
  private static final Pattern TYPES =
      Pattern.compile("java/util/concurrent/(CompletableFuture|CompletionStage|Future)");

  private final HeapAnalysis analysis;

  Futures(HeapAnalysis analysis) {
    this.analysis = analysis;
  }

  public static boolean isFuture(String internalName) {
    return TYPES.matcher(internalName).matches();
  }

  /** What the receiver completes with. */
  Pointer outcomeFor(Call call) {
    return call.hasReceiver()
        ? analysis.takeFrom(call, call.operands().get(0))
        : analysis.heap.pointer();
  }

  /** {@code returned} is what the call's functions return. */
  void passOn(Call call, Pointer outcome, Pointer returned) {
    switch (call.target().name.replace("Async", "")) {
      case "get", "join", "getNow" -> outcome.flowTo(call.result());
      // The side that completes a future keeps its own object as the outcome.
      case "complete" ->
          analysis.heap.store(call.operands().get(0), Slot.CONTENTS, call.operands().get(1));
      case "completedFuture", "completedStage" -> makeStage(call, call.operands().get(0));
      case "thenApply", "handle" -> makeStage(call, returned);
      case "thenCompose" -> returned.flowTo(call.result());
      case "toCompletableFuture", "whenComplete", "exceptionally", "orTimeout" ->
          call.operands().get(0).flowTo(call.result());
      default -> {}
    }
  }

  private void makeStage(Call call, Pointer outcome) {
    Pointer stage = analysis.heap.pointer().add(analysis.allocate(call.at(), call.resultType()));
    analysis.heap.store(stage, Slot.CONTENTS, outcome);
    stage.flowTo(call.result());
  }
}
