package dev.genet.internal.partitioner.link;

import com.google.common.base.Suppliers;
import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.PlatformClasses;
import dev.genet.internal.partitioner.jdk.Baseline;
import dev.genet.internal.partitioner.jdk.JdkAnalysis;
import dev.genet.internal.partitioner.jdk.JdkDemand;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.jdk.Premises;
import dev.genet.internal.partitioner.shred.JdkShredder;
import dev.genet.internal.partitioner.trace.Lookup;
import dev.genet.internal.taint.ProgramWeaver;
import dev.genet.internal.taint.TaintDemand;
import dev.genet.internal.taint.Tracking;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Turns a demand into the JDK that an enclave gets. It is given nothing else of the application, so
 * what is stored under its {@link #key} cannot be stale.
 */
public final class JdkLinker {
  private final JdkImage jdk;
  private final Container runtime;
  private final JdkSurvey survey;
  private final Premises premises;
  private final JdkDemand demand;
  private final Key key;
  private final Supplier<Tracking> tracking;

  /** It takes seconds to make, which only a cache that lacks something has to wait for. */
  private final Supplier<JdkAnalysis> analysis = Suppliers.memoize(this::begin);

  /** {@code runtime} is Genet's. */
  public JdkLinker(
      JdkImage jdk, Container runtime, JdkSurvey survey, JdkDemand asked, Cache cache) {
    this.jdk = jdk;
    this.runtime = runtime;
    this.survey = survey;
    premises = asked.premises();
    tracking = Suppliers.memoize(() -> new Tracking(jdk.target(), runtime));
    String ofJdk = cache.isOn() ? cache.digestOfJdk(jdk.home()) : "";
    demand =
        asked.beyond(
            cache.get(
                Key.of("baseline").with(ofJdk).with(premises.lines()),
                Baseline.FORMAT,
                () -> analysis.get().baseline()));
    key = Key.of("layer").with(ofJdk).with(demand.lines());
  }

  /** What is asked, less what every enclave with the same premises keeps anyway. */
  public JdkDemand demand() {
    return demand;
  }

  /** That of {@link #demand} and the JDK. */
  public Key key() {
    return key;
  }

  /** Call this or {@link #missingRules}, once. */
  public LinkedJdk link() {
    analysis.get().add(demand);
    JdkSlice slice = analysis.get().slice();
    ClassLibrary library = JdkShredder.shred(slice);
    List<String> withoutModel = List.of();
    TaintDemand taint = premises.taint();
    if (taint != null) {
      ProgramWeaver weaver = tracking.get().weaverOfLibrary(taint, slice.program());
      SortedMap<String, SortedMap<String, byte[]>> modules = new TreeMap<>(library.modules());
      modules.replaceAll((module, files) -> weaver.weaveFiles(files));
      library = new ClassLibrary(modules, library.homeFiles());
      withoutModel = List.copyOf(weaver.withoutModel());
    }
    return new LinkedJdk(
        JdkLayer.of(slice, withoutModel), library, JdkAccount.of(slice, survey, taint != null));
  }

  /** The rules without which the enclave would miss what a traced run looked up in the JDK. */
  public List<String> missingRules(List<Lookup> lookups) {
    analysis.get().add(demand);
    return analysis.get().missingRules(lookups);
  }

  private JdkAnalysis begin() {
    TaintDemand taint = premises.taint();
    return new JdkAnalysis(
        jdk,
        taint == null
            ? runtime
            : tracking.get().runtimeFor(taint, new PlatformClasses(jdk, runtime)),
        survey,
        premises);
  }
}
