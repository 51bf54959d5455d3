package dev.genet.internal.typecheck.flow;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import soot.Context;
import soot.Local;
import soot.Scene;
import soot.SootMethod;
import soot.Type;
import soot.jimple.NewExpr;
import soot.jimple.spark.pag.PAG;
import soot.jimple.spark.solver.OnFlyCallGraph;
import soot.jimple.spark.solver.PropWorklist;
import soot.jimple.toolkits.callgraph.ContextManager;
import soot.jimple.toolkits.callgraph.OnFlyCallGraphBuilder;
import soot.jimple.toolkits.callgraph.ReachableMethods;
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

  private Spark() {}

  static PAG run(SootMethod start, Collection<NewExpr> creations) {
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
