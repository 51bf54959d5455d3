package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.integration.Frameworks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads {@link BoundaryRules}. They refer to the entry classes, so those are read first. */
final class BoundaryRuleReader {
  /** All such keys begin alike, since their first 12 bytes name the algorithm. */
  private static final String ED25519_KEY = "MCowBQYDK2VwAyEA[A-Za-z0-9+/]{43}=";

  private final Names names;
  private final Diagnostics diagnostics;
  private final Set<ClassInfo> entryClasses;
  private final List<ClassInfo> drivers;
  private final List<List<ClassInfo>> groups;
  private final Map<ClassInfo, ClassInfo> shields =
      new TreeMap<>(Comparator.comparing(ClassInfo::name));
  private final Set<ClassInfo> callbacks = new TreeSet<>(Comparator.comparing(ClassInfo::name));
  private final Map<ClassInfo, String> callbackTypes =
      new TreeMap<>(Comparator.comparing(ClassInfo::name));
  private final List<Allow> callbackPaths = new ArrayList<>();
  private final List<Reentry> reentries = new ArrayList<>();
  private final Set<FieldInfo> sharedStatics =
      new TreeSet<>(Comparator.comparing(FieldInfo::toString));
  private final Set<String> separate = new TreeSet<>();
  private final List<Allow> allows = new ArrayList<>();
  private @Nullable String insecureKeyFile;
  private @Nullable String owner;
  private @Nullable Boolean withholdMessages;

  BoundaryRuleReader(
      Names names, Diagnostics diagnostics, Set<ClassInfo> entryClasses, Frameworks frameworks) {
    drivers = frameworks.drivers();
    groups = frameworks.stayingTogether();
    callbacks.addAll(frameworks.callbacks());
    callbacks.forEach(type -> callbackTypes.put(type, type.container().label()));
    this.names = names;
    this.diagnostics = diagnostics;
    this.entryClasses = entryClasses;
  }

  BoundaryRules read(List<Rule> rules) {
    for (Rule rule : rules) {
      String problem =
          switch (rule.kind()) {
            case ALLOW -> readAllow(rule);
            case SHIELD_CLASS -> readShield(rule);
            case SHIELDS -> readOptions(rule);
            case OWNER -> readOwner(rule);
            case CALLBACK -> readCallback(rule);
            case SHARED_STATIC -> readSharedStatic(rule);
            case SEPARATE -> readSeparate(rule);
            default -> throw new IllegalArgumentException(rule.name());
          };
      if (problem != null) {
        diagnostics.error(rule.place(), problem);
      }
    }
    groups.stream()
        .filter(this::isAskedFor)
        .flatMap(List::stream)
        .forEach(
            type -> {
              callbacks.add(type);
              callbackTypes.putIfAbsent(type, type.container().label());
            });
    return rules(false);
  }

  /** An enclave that was given secrets gets no way out without a rule. */
  private boolean isAskedFor(List<ClassInfo> group) {
    Predicate<ClassInfo> isOfGroup = type -> !Collections.disjoint(type.supertypes(), group);
    return callbackTypes.keySet().stream().anyMatch(isOfGroup)
        || (shields.isEmpty()
            && owner == null
            && !Boolean.TRUE.equals(withholdMessages)
            && entryClasses.stream()
                .flatMap(entry -> entry.lineage().stream())
                .flatMap(type -> type.methods().stream())
                .filter(method -> !method.has(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC))
                .flatMap(method -> Stream.of(Type.getArgumentTypes(method.descriptor())))
                .flatMap(type -> Stream.ofNullable(names.classOf(type)))
                .anyMatch(isOfGroup));
  }

  /** The rules that were read, whose defaults depend on whether taint is tracked. */
  BoundaryRules rules(boolean tracked) {
    boolean holdsSecrets = !shields.isEmpty() || owner != null;
    // The code behind a driver's shield was not written to keep quiet, nor to be blocked.
    boolean shieldsADriver = drivers.stream().anyMatch(shields::containsKey);
    return new BoundaryRules(
        Collections.unmodifiableMap(shields),
        insecureKeyFile,
        owner,
        Objects.requireNonNullElse(withholdMessages, tracked ? shieldsADriver : holdsSecrets),
        new CallbackRules(
            List.copyOf(callbacks),
            List.copyOf(callbackPaths),
            Collections.unmodifiableMap(callbackTypes),
            List.copyOf(reentries)),
        List.copyOf(sharedStatics),
        List.copyOf(separate),
        List.copyOf(allows));
  }

  private @Nullable String readAllow(Rule rule) {
    AllowReader reader = new AllowReader(names, diagnostics);
    if (AllowReader.isReentry(rule)) {
      Optional.ofNullable(reader.readReentry(rule)).ifPresent(reentries::add);
    } else {
      Optional.ofNullable(reader.read(rule)).ifPresent(allows::add);
    }
    return null;
  }

  private @Nullable String readSeparate(Rule rule) {
    Optional.ofNullable(new SeparateReader(names, diagnostics, entryClasses).read(rule))
        .ifPresent(separate::add);
    return null;
  }

  private @Nullable String readShield(Rule rule) {
    ClassInfo shield = names.findClass(rule, rule.text());
    if (shield == null) {
      return null;
    }
    ClassInfo entry =
        shield.lineage().stream().filter(entryClasses::contains).findFirst().orElse(null);
    if (entry == null || entry == shield || shield.isAbstract()) {
      return shield
          + " cannot be a shield. Make it a concrete subclass of an <EntryClass>, and no entry class itself. [GEN114]";
    }
    for (ClassInfo other : entryClasses) {
      if (other != entry && (other.lineage().contains(entry) || entry.lineage().contains(other))) {
        return "The entry class "
            + other
            + " is related to "
            + entry
            + ", and would be a way around its shield. Keep one as an <EntryClass>. [GEN114]";
      }
    }
    ClassInfo earlier = shields.put(entry, shield);
    return earlier == null || earlier == shield
        ? null
        : entry + " already has the shield " + earlier + ". Keep one. [GEN114]";
  }

  private @Nullable String readOptions(Rule rule) {
    insecureKeyFile = rule.attributes().get("insecureKeyFile");
    String withhold = rule.attributes().get("withholdMessages");
    withholdMessages = withhold == null ? null : Boolean.valueOf(withhold);
    if (!rule.text().isEmpty()
        || (insecureKeyFile != null && !insecureKeyFile.matches("\\P{Cntrl}+"))
        || (withhold != null && !withhold.matches("(?i)true|false"))) {
      return "Write it as <Shields insecureKeyFile=\"keys.txt\" withholdMessages=\"false\"/>, with either attribute or both. [GEN104]";
    }
    return conflictOfKeySources();
  }

  private @Nullable String readOwner(Rule rule) {
    owner = rule.text().replaceAll("-----(BEGIN|END) PUBLIC KEY-----|\\s", "");
    return owner.matches(ED25519_KEY)
        ? conflictOfKeySources()
        : "<Owner> holds no public key of Ed25519. Write the rule that genet owner-key prints. [GEN120]";
  }

  private @Nullable String conflictOfKeySources() {
    return owner != null && insecureKeyFile != null
        ? "<Owner> and insecureKeyFile are both sources of keys. Keep one. [GEN120]"
        : null;
  }

  private @Nullable String readCallback(Rule rule) {
    ClassInfo type = names.findAnyClass(rule, rule.text());
    if (type == null) {
      return null;
    }
    if (!CallbackRules.canBeStubbed(type)
        || entryClasses.stream().anyMatch(type.lineage()::contains)) {
      return type
          + " cannot be a callback, because no stub can extend it. Name an interface. [GEN115]";
    }
    callbackTypes.putIfAbsent(type, rule.place());
    if (rule.attributes().isEmpty()) {
      callbacks.add(type);
    } else {
      Optional.ofNullable(new AllowReader(names, diagnostics).read(rule))
          .ifPresent(callbackPaths::add);
    }
    return null;
  }

  private @Nullable String readSharedStatic(Rule rule) {
    if (!rule.text().contains("#")) {
      return "<SharedStatic> names a field. Write it as Class#field. [GEN116]";
    }
    List<? extends Item> members = names.findIncluded(rule);
    FieldInfo field =
        members.stream()
            .filter(FieldInfo.class::isInstance)
            .map(FieldInfo.class::cast)
            .findFirst()
            .orElse(null);
    if (field == null || !field.isStatic() || field.owner().isPlatform()) {
      return members.isEmpty()
          ? null
          : rule.text() + " cannot be shared. Name a static field of the application. [GEN116]";
    }
    if (field.owner().isInterface()) {
      return field
          + " cannot be shared, because the JVM lets nothing assign the field of an interface. Move it to a class. [GEN116]";
    }
    if (entryClasses.contains(field.owner())
        && (field.isSetByInitializer() || field.has(Opcodes.ACC_FINAL))) {
      return field
          + " has an initializer, which the host never runs for an entry class. Move it to another class. [GEN116]";
    }
    sharedStatics.add(field);
    return null;
  }
}
