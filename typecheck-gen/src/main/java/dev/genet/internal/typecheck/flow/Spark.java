package dev.genet.internal.typecheck.flow;

import com.google.common.primitives.Ints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import soot.Context;
import soot.G;
import soot.Local;
import soot.PointsToSet;
import soot.Scene;
import soot.SootMethod;
import soot.Type;
import soot.jimple.NewExpr;
import soot.jimple.spark.pag.AllocDotField;
import soot.jimple.spark.pag.AllocNode;
import soot.jimple.spark.pag.Node;
import soot.jimple.spark.pag.PAG;
import soot.jimple.spark.sets.P2SetVisitor;
import soot.jimple.spark.sets.PointsToSetInternal;
import soot.jimple.spark.solver.OnFlyCallGraph;
import soot.jimple.spark.solver.PropWorklist;
import soot.jimple.toolkits.callgraph.ContextManager;
import soot.jimple.toolkits.callgraph.OnFlyCallGraphBuilder;
import soot.jimple.toolkits.callgraph.ReachableMethods;
import soot.jimple.toolkits.callgraph.VirtualEdgesSummaries;
import soot.options.Options;
import soot.options.SparkOptions;

/** Runs Soot's Spark: field-sensitive, with its call graph built on the fly. */
final class Spark {
  private static final Map<String, String> OPTIONS =
      Map.of(
          "on-fly-cg",
          "true",
          "set-impl",
          "double",
          "double-set-old",
          "hybrid",
          "double-set-new",
          "hybrid");

  private final JimpleProgram program;
  private final PAG graph;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final Map<List<Integer>, Integer> sets = new LinkedHashMap<>();
  private final Map<Integer, Map<Integer, Integer>> fieldsOf = new HashMap<>();
  private final Queue<AllocNode> pending = new ArrayDeque<>();

  private Spark(JimpleProgram program) {
    this.program = program;
    graph = propagate(program.methods.get(0), program.objects);
    for (List<?> symbols : List.of(program.objects, program.fields)) {
      for (int i = 0; i < symbols.size(); i++) {
        numbers.put(symbols.get(i), i);
      }
    }
  }

  /** Soot keeps its state in static fields, so analyses take turns. */
  static synchronized Solution solve(byte[] input) {
    try {
      return new Spark(new JimpleProgram(input)).solution();
    } finally {
      G.reset();
    }
  }

  private Solution solution() {
    List<Integer> asked = new ArrayList<>();
    program.askedVariables.forEach(
        variable -> asked.add(indexOf(graph.reachingObjects(variable), true)));
    program.askedStatics.forEach(field -> asked.add(indexOf(graph.reachingObjects(field), true)));
    asked.add(indexOf(graph.reachingObjects(program.escaped), false));
    while (!pending.isEmpty()) {
      AllocNode holder = pending.remove();
      Map<Integer, Integer> fields =
          Objects.requireNonNull(fieldsOf.get(numberOf(holder.getNewExpr())));
      for (AllocDotField field : holder.getFields()) {
        fields.put(numberOf(field.getField()), indexOf(field.getP2Set(), true));
      }
    }
    BitSet reachable = new BitSet();
    for (int i = 0; i < program.methods.size(); i++) {
      reachable.set(i, Scene.v().getReachableMethods().contains(program.methods.get(i)));
    }
    return new Solution(List.copyOf(sets.keySet()), asked, fieldsOf, reachable);
  }

  private int indexOf(PointsToSet set, boolean withFields) {
    IntStream.Builder members = IntStream.builder();
    ((PointsToSetInternal) set)
        .forall(
            new P2SetVisitor() {
              @Override
              public void visit(Node node) {
                int number = numberOf(((AllocNode) node).getNewExpr());
                members.add(number);
                if (withFields && !fieldsOf.containsKey(number)) {
                  fieldsOf.put(number, new HashMap<>());
                  pending.add((AllocNode) node);
                }
              }
            });
    return sets.computeIfAbsent(
        Ints.asList(members.build().sorted().toArray()), key -> sets.size());
  }

  private int numberOf(Object symbol) {
    return Objects.requireNonNull(numbers.get(symbol));
  }

  private static PAG propagate(SootMethod start, Collection<NewExpr> creations) {
    Options.v().set_whole_program(true);
    Scene.v().setEntryPoints(List.of(start));
    Scene.v().setDoneResolving();
    PAG graph = new PAG(new SparkOptions(OPTIONS));
    OnFlyCallGraph calls =
        new OnFlyCallGraph(graph, false) {
          @Override
          protected OnFlyCallGraphBuilder createOnFlyCallGraphBuilder(
              ContextManager contexts, ReachableMethods reachable, boolean applicationOnly) {
            return new OncePerClass(contexts, reachable);
          }
        };
    graph.setOnFlyCallGraph(calls);
    // Spark compares an object that it meets late with every type, but these with the hierarchy.
    creations.forEach(creation -> graph.makeAllocNode(creation, creation.getType(), start));
    calls.build();
    graph.getTypeManager().makeTypeMask();
    new PropWorklist(graph).propagate();
    return graph;
  }

  /** Left to itself, Spark resolves a call again for each object of the same class. */
  private static final class OncePerClass extends OnFlyCallGraphBuilder {
    private final Map<Local, Set<Type>> resolved = new HashMap<>();

    OncePerClass(ContextManager contexts, ReachableMethods reachable) {
      super(contexts, reachable);
    }

    /** Soot's own describe the JDK and Android, and come from a file of the working directory. */
    @Override
    protected VirtualEdgesSummaries initializeEdgeSummaries() {
      return new VirtualEdgesSummaries(List.of());
    }

    @Override
    public boolean wantTypes(Local receiver) {
      return receiverToSites.containsKey(receiver);
    }

    @Override
    public void addType(Local receiver, Context context, Type type, Context typeContext) {
      if (resolved.computeIfAbsent(receiver, key -> new HashSet<>()).add(type)) {
        super.addType(receiver, context, type, typeContext);
      }
    }

    /** For reflective calls, of which the model has none. */
    @Override
    public void addBaseType(Local base, Context context, Type type) {}
  }
}
