package dev.genet.internal.model.plan;

import dev.genet.internal.model.config.Confinement;
import dev.genet.internal.wire.Effect;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Prints a plan for people and for {@code diff}: a section for each part, a line for each fact, and
 * its details indented below it. No line names a path that genet.xml does not.
 */
final class PlanText {
  private static final String HEADER = "genet-plan 1\n";

  private final StringBuilder text = new StringBuilder(HEADER);

  private PlanText() {}

  static String of(Plan plan) {
    PlanText out = new PlanText();
    out.rules(plan.rules());
    out.capabilities(plan.capabilities());
    out.logging(plan.logging());
    out.taint(plan.taint());
    out.boundary(plan.boundary(), plan.inputs());
    out.inputs(plan.inputs());
    out.host(plan.host());
    out.enclave(plan.enclave());
    out.jdk(plan.jdk());
    out.section("warnings");
    out.facts("warning", plan.warnings());
    return out.text.toString();
  }

  private void rules(Rules rules) {
    section("rules");
    fact("main-class", rules.mainClass() == null ? null : binary(rules.mainClass()));
    facts("include", rules.included());
    facts("include", rules.includedNames());
    facts("exclude", rules.excluded().patterns().keySet());
    facts("resource", rules.resources());
    facts("allow", rules.allows());
    facts("separate", rules.separate());
    facts("integration", rules.integrations());
  }

  /** These end the section of the capabilities. */
  private void logging(Logging logging) {
    facts("logs-through", logging.apis());
    facts("log-level", logging.rules());
    facts("log-constant", logging.constants().stream().map(StringEscapeUtils::escapeJava).toList());
  }

  private void capabilities(Capabilities capabilities) {
    Confinement confinement = capabilities.confinement();
    section("capabilities");
    fact("backend", confinement.backend());
    flag("insecure-partial-jail", confinement.insecurePartialJail());
    fact(
        "version",
        "product %s, security %s, oldest %s"
            .formatted(
                confinement.product(),
                confinement.securityVersion(),
                confinement.oldestSecurityVersion()));
    fact("jvm", capabilities.jvm() + ", threads " + capabilities.jvm().threads());
    facts("mount", confinement.mounts());
    facts("setting", capabilities.settings());
    facts("native-library", capabilities.nativeLibraries().keySet());
    fact("insecure-key-file", capabilities.insecureKeyFile());
    fact("owner", capabilities.owner());
  }

  private void taint(TaintPolicy taint) {
    section("taint");
    fact("mode", taint.mode());
    flag("names-sources", taint.namesSources());
    facts(taint.byDefault() ? "secret-by-default" : "secret", taint.secrets());
    facts("declassify", taint.declassifiers());
  }

  private void boundary(Schema schema, InputProfiles inputs) {
    section("boundary");
    fact("limits", schema.byteLimit() + " bytes, " + schema.objectLimit() + " objects");
    flag("withholds-messages", schema.withholdMessages());
    classes("entry-class", schema.entryClasses());
    schema.shields().forEach((entry, shield) -> fact("shield", binary(shield + " of " + entry)));
    for (int i = 0; i < schema.entryMethods().size(); i++) {
      Operation entryMethod = schema.entryMethods().get(i);
      fact("entry-method", entryMethod);
      effects(schema.effects().get(i), inputs.roots().getOrDefault(entryMethod, List.of()));
    }
    classes("callback", schema.callbacks());
    for (Stub stub : schema.stubs()) {
      fact("stub", binary(stub.name() + " of " + String.join(" and ", stub.types())));
      stub.methods().forEach(method -> detail("calls " + method));
      stub.trapped().forEach(signature -> detail("traps " + signature));
    }
    facts("callback-method", schema.callbackMethods());
    facts("shared-static", schema.sharedStatics());
    classes("enters", schema.inbound());
    classes("leaves", schema.outbound());
    schema.constants().forEach(one -> fact("constant", one.field() + " is a " + one.type()));
    schema.traits().forEach(this::traits);
    for (Schema.Listed listed : schema.classes()) {
      fact(
          listed.role().name().toLowerCase(Locale.ROOT).replace('_', '-'),
          listed.name() + (listed.shape() == 0 ? "" : ", shape " + listed.shape()));
    }
  }

  private void effects(List<Set<Effect>> effects, List<InputProfiles.Root> roots) {
    for (int i = 0; i < roots.size(); i++) {
      String verbs = effects.get(i).stream().map(Effect::name).collect(Collectors.joining(", "));
      if (!verbs.isEmpty()) {
        detail(verbs.toLowerCase(Locale.ROOT) + " " + roots.get(i).name());
      }
    }
  }

  private void traits(String type, CopyTraits traits) {
    fact("traits", type);
    traits.describe().forEach(this::detail);
  }

  private void inputs(InputProfiles inputs) {
    section("inputs");
    inputs
        .roots()
        .forEach(
            (entryMethod, roots) -> {
              fact("input", entryMethod);
              roots.forEach(root -> detail(root.name() + " -> " + root.state()));
            });
    // Many states permit a class by the same rule, which may have many steps.
    Map<InputProfiles.Rule, Integer> rules = new LinkedHashMap<>();
    for (int number = 0; number < inputs.states().size(); number++) {
      InputProfiles.State state = inputs.states().get(number);
      fact("state", number + (state.widened() == null ? "" : ", widened: " + state.widened()));
      state.rules().forEach((type, rule) -> detail(type + nameOf(rule, rules)));
    }
    rules.forEach(
        (rule, number) -> {
          fact("rule", number);
          rule.steps().forEach(step -> detail((step.label() + " -> " + step.state()).strip()));
          rule.constants().forEach(constant -> detail("may be " + constant));
          for (InputProfiles.Answer answer : rule.answers()) {
            answer.reentries().forEach(entry -> detail(answer.method() + " may call " + entry));
            inputs
                .changeableBy(rule, answer)
                .forEach(field -> detail(answer.method() + " may assign " + field));
          }
        });
  }

  private static String nameOf(InputProfiles.Rule rule, Map<InputProfiles.Rule, Integer> numbers) {
    return rule.steps().isEmpty() && rule.constants().isEmpty()
        ? ""
        : " by rule " + numbers.computeIfAbsent(rule, key -> numbers.size());
  }

  private void host(HostSide host) {
    section("host");
    flag("generalizes-exceptions", host.generalizesExceptions());
    host.proxies()
        .forEach(
            (entry, proxy) -> {
              fact("proxy", binary(entry) + (proxy.extended() ? ", extended" : ""));
              Stream.ofNullable(proxy.adapter()).forEach(name -> detail("adapter " + binary(name)));
              proxy.closed().forEach(member -> detail("not offered " + member));
              proxy.driven().forEach(member -> detail("driven " + member));
            });
    classes("opened", host.opened());
    host.detours().forEach((original, detour) -> fact("detour", original + " -> " + detour));
    classes("redirected", host.redirected());
    classes("integration-class", host.integrationClasses());
  }

  private void enclave(KeptCode code) {
    section("enclave");
    flag("uses-serialization", code.usesSerialization());
    code.items().forEach((item, kept) -> kept(kindOf(item, kept), item, kept));
    code.resources().forEach((path, kept) -> kept("resource", path, kept));
    code.missing().forEach((name, users) -> withDetails("missing", name, users));
    code.unresolved().forEach(lookup -> fact("unresolved", lookup.call() + " in " + lookup.site()));
  }

  private static String kindOf(Symbol item, Kept kept) {
    if (item.isClass()) {
      return kept.live() ? "class-with-instances" : "class";
    }
    return item.isField() ? "field" : kept.live() ? "method" : "declaration";
  }

  private void kept(String kind, Object name, Kept kept) {
    fact(kind, name);
    detail("why: " + kept.reason());
    kept.edges().stream()
        .filter(edge -> !edge.equals(kept.reason()))
        .forEach(edge -> detail("and: " + edge));
  }

  private void jdk(JdkNeeds needs) {
    section("jdk");
    flag("has-native-methods", needs.hasNativeMethods());
    flag("has-classes-before-java-7", needs.hasClassesBeforeJava7());
    classes("named", needs.classes());
    needs.uses().forEach((item, edges) -> withDetails("used", item, edges));
    needs.methodsOfAnyClass().forEach((name, edges) -> withDetails("looked-up", name, edges));
    classes("declared-to-leave", needs.outboundTypes());
    facts("locale-constant", needs.localeConstants());
    facts("locale-text", needs.localeTexts());
    needs.defaultUses().forEach((kind, users) -> withDetails("uses-default", kind, users));
  }

  private void section(String name) {
    text.append("\n[").append(name).append("]\n");
  }

  private void flag(String name, boolean holds) {
    if (holds) {
      text.append(name).append('\n');
    }
  }

  private void classes(String kind, Collection<String> names) {
    names.forEach(name -> fact(kind, binary(name)));
  }

  private void facts(String kind, Collection<?> values) {
    values.forEach(value -> fact(kind, value));
  }

  private void withDetails(String kind, Object value, List<?> details) {
    fact(kind, value);
    details.forEach(this::detail);
  }

  private void fact(String kind, @Nullable Object value) {
    if (value != null) {
      text.append(kind).append(' ').append(value).append('\n');
    }
  }

  private void detail(Object value) {
    text.append("  ").append(value).append('\n');
  }

  private static String binary(String name) {
    return name.replace('/', '.');
  }
}
