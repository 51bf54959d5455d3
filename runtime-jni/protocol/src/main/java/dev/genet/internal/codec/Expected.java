package dev.genet.internal.codec;

import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one rule of the profiles permits in the host's answer to one call of a stub. */
public final class Expected {
  /** The result, or else the exception. */
  final Profiles.Root outcome;

  private final String member;
  private final Profiles.Rule rule;
  private final Profiles.Answer answer;
  private final Profiles.@Nullable Root flow;

  /** {@code index} is the method's place among the stub's. A flow's paths go on from its own. */
  public Expected(
      EntryMethod method,
      Profiles.Rule rule,
      int index,
      boolean threw,
      Profiles.@Nullable Root flow) {
    this.flow = flow;
    this.rule = rule;
    member = method.toString();
    answer = rule.answers[index];
    outcome = rootAt(threw ? Profiles.Answer.THROWN : Profiles.Answer.RESULT);
  }

  int arguments() {
    return answer.steps.length - Profiles.Answer.FIRST_ARGUMENT;
  }

  Profiles.Root argument(int index) {
    return rootAt(Profiles.Answer.FIRST_ARGUMENT + index);
  }

  /** For a changed node that lies in an argument which the host may change. */
  void checkFields(Graph graph, int node) {
    Codec codec = graph.codec(node);
    if (!(codec instanceof ObjectCodec)) {
      return;
    }
    FieldCodec fields = ((ObjectCodec) codec).fields;
    boolean[] unchanged = fields.unchanged(graph.node(node), graph.nodeBefore(node));
    for (int i = 0; i < unchanged.length; i++) {
      String field = fields.table.fields.get(i).name;
      if (!unchanged[i]
          && Arrays.binarySearch(answer.changeable, codec.type.getName() + '#' + field) < 0) {
        throw refusal(graph.request(), node, " (the field " + field + ")");
      }
    }
  }

  /** For a node of the call that the host was given only a read-only view of. */
  static Refusal refusalBehindView(Graph call, int node) {
    return new Refusal(
        "it changes the "
            + call.objectClassName(node)
            + " behind an unmodifiable view. Pass that itself if the host is meant to [GEN608]");
  }

  /** For a node of the call that no path lets the host change. */
  Refusal refusalOfChange(Graph call, int node) {
    return refusal(call, node, "");
  }

  private Refusal refusal(Graph call, int node, String part) {
    int[] holders = call.firstHolders();
    int root = node;
    while (holders[root] != Graph.CALLER) {
      root = holders[root];
    }
    // The call's first root is in the place of the receiver.
    String argument = "arg" + (call.indexIn(Graph.CALLER, root) - 1);
    return new Refusal(
        "it changes a "
            + call.objectClassName(node)
            + " in "
            + argument
            + part
            + ", as none of the program's implementations does. If the program means to, and no field that it assigns is final, add "
            + ProfileRefusal.rule("Allow", member, argument, call.objectClassName(root))
            + " to genet.xml [GEN606]");
  }

  /** A label is the method's name and then the root's, as in {@code .find().result}. */
  private Profiles.Root rootAt(int place) {
    int step = answer.steps[place];
    if (step == Profiles.Answer.NOTHING) {
      return new Profiles.Root(member, "", step);
    }
    String label = rule.labels[step];
    if (flow != null) {
      return new Profiles.Root(flow.member, flow.name + label, rule.states[step]);
    }
    return new Profiles.Root(
        member, label.substring(label.lastIndexOf('.') + 1), rule.states[step]);
  }
}
