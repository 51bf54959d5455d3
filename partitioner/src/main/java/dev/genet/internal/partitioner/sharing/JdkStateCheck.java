package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Defaults;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Side;
import dev.genet.internal.wire.DefaultKind;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds where the application sets something in one side's JDK that the other side's code depends
 * on.
 */
final class JdkStateCheck {
  private static final Pattern SETTER =
      Pattern.compile(
          "java/security/Security\\.(insertProviderAt|addProvider|removeProvider|setProperty)"
              + "|java/util/(Locale|TimeZone)\\.setDefault|java/lang/System\\.(set|clear)Property");
  private static final Pattern SETTING_READER =
      Pattern.compile(
          "java/lang/(System\\.get(Property|env)|Integer\\.getInteger|Long\\.getLong|Boolean\\.getBoolean)");
  private static final Pattern JDK_PROVIDER = Pattern.compile("SUN|Sun.*|Jdk.*|XMLDSig");

  /** The JDK's providers come before one that is added, and have these families of algorithms. */
  private static final Pattern JDK_ALGORITHM =
      Pattern.compile(
          "(?i)(AES|DES|RSA|RC[24]|ARCFOUR|Blowfish|ChaCha20|EC(DH)?$|Ed(DSA|25519|448)|X(DH|25519|448)|DSA|DH|DiffieHellman|PBE|PBKDF2"
              + "|(Hmac)?(MD[25]|SHA)|NONEwith|NativePRNG|DRBG|X\\.?509|PKIX|PKCS12|JKS|JCEKS|D?TLS|SSL|Sun|Default|GCM|OAEP|Collection).*");

  private static final Pattern SECURITY_PROPERTY =
      Pattern.compile("(jdk\\.(certpath|tls|security)|keystore|securerandom|ssl)\\..*");
  private static final Pattern LOCALE_READER =
      Pattern.compile(
          "java/util/Locale\\.getDefault.*|java/lang/String\\.to(Lower|Upper)Case\\(\\).*"
              + "|(java/text/(\\w*Format(Symbols)?|Collator|BreakIterator)\\.(<init>|get\\w*Instance)|java/text/MessageFormat\\.format"
              + "|java/time/format/DateTimeFormatter(Builder)?\\.(ofPattern|ofLocalized.*|toFormatter)"
              + "|java/util/(ResourceBundle\\.getBundle|Calendar\\.getInstance|Formatter\\.<init>))\\((?!.*(Locale|Symbols);).*");
  private static final Pattern FORMATTING =
      Pattern.compile(
          "java/(lang/String|io/Print(Stream|Writer))\\.(format|formatted|printf)\\((?!Ljava/util/Locale;).*");
  private static final Pattern LOCAL_CONVERSION =
      Pattern.compile("%[^a-zA-Z%]*[efgtEGST]|%[^a-zA-Z%]*,");
  private static final Pattern ZONE_READER =
      Pattern.compile(
          "java/(util/TimeZone\\.getDefault|time/(ZoneId\\.systemDefault|Clock\\.systemDefaultZone|(?!Instant)\\w+\\.now))\\(\\).*"
              + "|java/text/(SimpleDateFormat\\.<init>|DateFormat\\.get\\w*Instance).*"
              + "|java/util/(Calendar\\.getInstance|GregorianCalendar\\.<init>)\\((?!.*TimeZone;).*"
              + "|java/(util/Date|sql/(Date|Time|Timestamp))\\.(toString|toLocal.*|valueOf|get(Year|Month|Date|Day|Hours))\\(.*");

  private final ProgramAnalysis analysis;
  private final Order order;
  private final Configuration configuration;
  private final Side setter;
  private final Slice other;

  private JdkStateCheck(ProgramAnalysis analysis, Order order, Side setter, Slice other) {
    this.analysis = analysis;
    this.order = order;
    configuration = analysis.configuration;
    this.setter = setter;
    this.other = other;
  }

  static void run(ProgramAnalysis analysis, Order order, Diagnostics diagnostics) {
    Partition partition = analysis.partition;
    new JdkStateCheck(analysis, order, Side.HOST, partition.enclave())
        .check(partition.host(), diagnostics);
    new JdkStateCheck(analysis, order, Side.ENCLAVE, partition.host())
        .check(partition.enclave(), diagnostics);
  }

  private void check(Slice own, Diagnostics diagnostics) {
    for (Site set : own.sites(MethodInsnNode.class, configuration::isApplication).toList()) {
      MethodInsnNode call = (MethodInsnNode) set.instruction();
      if (!call.owner.startsWith("java/")
          || !SETTER.matcher(call.owner + '.' + call.name).matches()) {
        continue;
      }
      String name = call.owner.replace('/', '.') + "#" + call.name;
      if (configuration.boundary().separate().contains(name)
          || isMatchedByRule(set, call)
          || (isFollowed(set, call) && !mayComeLate(set))
          || isRepeated(set, call)) {
        continue;
      }
      // Nothing at run time notices a library that gets another provider.
      boolean inLibraries = setter == Side.HOST && call.name.contains("Provider");
      other
          .sites(MethodInsnNode.class, type -> inLibraries || configuration.isApplication(type))
          .filter(read -> affects(set, read))
          .min(
              Comparator.comparing(
                      (Site read) -> !configuration.isApplication(read.method().owner()))
                  .thenComparing(Site::toString))
          .ifPresent(
              read ->
                  diagnostics.error(
                      set,
                      "the "
                          + setter
                          + " calls "
                          + name
                          + ", which does not reach the "
                          + setter.other()
                          + "'s JDK, and "
                          + read
                          + " depends on it there. "
                          + ruleFor(set, call)
                          + Remedies.orSeparate(name)
                          + " [GEN221]"));
    }
  }

  private String ruleFor(Site set, MethodInsnNode call) {
    if (setter == Side.ENCLAVE) {
      return "Change the source: make the same call on the host.";
    }
    String value = valueSetBy(set);
    DefaultKind kind = defaultSetBy(call);
    if (isFollowed(set, call)) {
      return "A <Setting> passes the value only as the enclave starts. Change the source: make this call before the first entry call, or make the same call in the enclave.";
    } else if (call.owner.equals("java/lang/System")) {
      return "Add <Setting>"
          + textOf(set, 0)
          + "</Setting> and set it before the enclave starts, which lets the host choose the value, or make the same call in the enclave.";
    } else if (kind != null && !mayComeLate(set)) {
      return value != null
          ? kind.remedies(value)
          : "Add <Setting>%s</Setting>, which lets the host choose the value, or make the same call in the enclave."
              .formatted(kind == DefaultKind.LOCALE ? "user.language" : "user.timezone");
    } else if (kind != null && value != null) {
      return "Give the enclave the same by <Jvm %s=\"%s\"/>, or make the same call in it."
          .formatted(kind.attribute, value);
    }
    return "Change the source: make the same call in the enclave, such as in the entry class's static initializer.";
  }

  private static @Nullable DefaultKind defaultSetBy(MethodInsnNode call) {
    return switch (call.owner) {
      case "java/util/Locale" -> DefaultKind.LOCALE;
      case "java/util/TimeZone" -> DefaultKind.ZONE;
      default -> null;
    };
  }

  /** Whether a {@code Setting} gives the enclave what the host has set by the time it starts. */
  private boolean isFollowed(Site set, MethodInsnNode call) {
    DefaultKind kind = defaultSetBy(call);
    String property = call.owner.equals("java/lang/System") ? textOf(set, 0) : null;
    return setter == Side.HOST
        && (kind != null
            ? kind.isFollowed(configuration.settings())
            : property != null && configuration.settings().contains(property));
  }

  /** Whether an entry call may come first, which starts the enclave. */
  private boolean mayComeLate(Site set) {
    return order.leads(
        analysis.activations.stream()
            .filter(call -> call.side == Side.ENCLAVE && !call.method.isInitializer())
            .flatMap(call -> call.callers().stream())
            .filter(caller -> caller.activation().side == Side.HOST)
            .toList(),
        analysis.activations.stream()
            .filter(one -> one.side == Side.HOST && one.method == set.method())
            .map(one -> new Point(one, set.instruction()))
            .toList());
  }

  private boolean isMatchedByRule(Site set, MethodInsnNode call) {
    Defaults defaults = configuration.jvm().defaults();
    String value = defaultSetBy(call) == null ? null : valueSetBy(set);
    if (setter == Side.ENCLAVE || value == null || isFollowed(set, call)) {
      return false;
    }
    return switch (call.owner) {
      case "java/util/Locale" -> formatsAlike(value, defaults.locale().toLanguageTag());
      case "java/util/TimeZone" ->
          value.equals(defaults.zone()) || (isUtc(value) && isUtc(defaults.zone()));
      default -> false;
    };
  }

  /** English without a country has the formats of the United States. */
  private static boolean formatsAlike(String one, String other) {
    return one.equals(other) || (one.matches("en(-US)?") && other.matches("en(-US)?"));
  }

  private static boolean isUtc(String zone) {
    return zone.matches("(Etc/)?(UTC|GMT)|Z");
  }

  private boolean isRepeated(Site set, MethodInsnNode call) {
    return other
        .sites(MethodInsnNode.class, configuration::isApplication)
        .anyMatch(
            again ->
                again.instruction() instanceof MethodInsnNode same
                    && same.owner.equals(call.owner)
                    && (same.name.equals(call.name)
                        || (call.name.equals("addProvider")
                            && same.name.equals("insertProviderAt")))
                    && mayBeEqual(textOf(set, 0), textOf(again, 0))
                    && mayBeEqual(valueSetBy(set), valueSetBy(again)));
  }

  private static boolean mayBeEqual(@Nullable String one, @Nullable String other) {
    return one == null || other == null || one.equals(other);
  }

  private static boolean affects(Site set, Site read) {
    MethodInsnNode setting = (MethodInsnNode) set.instruction();
    MethodInsnNode call = (MethodInsnNode) read.instruction();
    if (!call.owner.startsWith("java")) {
      return false;
    }
    String callee = call.owner + '.' + call.name + call.desc;
    return switch (setting.owner) {
      case "java/util/Locale" ->
          LOCALE_READER.matcher(callee).matches()
              || (FORMATTING.matcher(callee).matches() && formatsLocally(read, call));
      case "java/util/TimeZone" -> ZONE_READER.matcher(callee).matches();
      case "java/lang/System" ->
          readsSetting(call)
              && !call.name.equals("getenv")
              && textOf(set, 0) != null
              && Objects.equals(textOf(set, 0), textOf(read, 0));
      default -> affectsSecurity(set, setting, read, call);
    };
  }

  private static boolean affectsSecurity(
      Site set, MethodInsnNode setting, Site read, MethodInsnNode call) {
    boolean ofSecurity = call.owner.equals(setting.owner);
    boolean looksUp =
        call.name.equals("getInstance")
            && call.owner.matches("java/security/.*|javax/(crypto|net/ssl)/.*")
            && call.desc.startsWith("(Ljava/lang/String;")
            && !call.desc.contains("Provider;");
    if (setting.name.equals("setProperty")) {
      String name = textOf(set, 0);
      return ofSecurity
          ? call.name.equals("getProperty") && mayBeEqual(name, textOf(read, 0))
          : looksUp && (name == null || SECURITY_PROPERTY.matcher(name).matches());
    } else if (!looksUp) {
      return ofSecurity
          && call.name.matches("getProviders?|getAlgorithms")
          && mayAskForAdded(read, call);
    } else if (call.desc.startsWith("(Ljava/lang/String;Ljava/lang/String;)")) {
      String provider = textOf(read, 1);
      return setting.name.equals("removeProvider")
          ? provider != null && provider.equals(textOf(set, 0))
          : provider != null && !JDK_PROVIDER.matcher(provider).matches();
    }
    String algorithm = textOf(read, 0);
    return switch (setting.name) {
      case "addProvider" -> algorithm != null && !JDK_ALGORITHM.matcher(algorithm).matches();
      case "removeProvider" ->
          textOf(set, 0) == null || JDK_PROVIDER.matcher(textOf(set, 0)).matches();
      default -> true;
    };
  }

  private static boolean mayAskForAdded(Site read, MethodInsnNode call) {
    String provider = textOf(read, 0);
    return !call.name.equals("getProvider")
        || (provider != null && !JDK_PROVIDER.matcher(provider).matches());
  }

  private static boolean formatsLocally(Site site, MethodInsnNode call) {
    String format = textOf(site, call.owner.startsWith("java/io/") ? 1 : 0);
    return format == null || LOCAL_CONVERSION.matcher(format).find();
  }

  static boolean readsSetting(MethodInsnNode call) {
    return SETTING_READER.matcher(call.owner + '.' + call.name).matches();
  }

  /** The literal that an operand of a call always is. */
  static @Nullable String textOf(Site call, int operand) {
    List<AbstractInsnNode> origins =
        operand < Idioms.operandCount(call.instruction()) ? call.argument(operand) : List.of();
    return origins.size() == 1
            && origins.get(0) instanceof LdcInsnNode load
            && load.cst instanceof String text
        ? text
        : null;
  }

  /** The language tag, the zone's name or the text that a call's last argument always is. */
  private static @Nullable String valueSetBy(Site set) {
    List<AbstractInsnNode> origins = set.operand(0);
    AbstractInsnNode value = origins.size() == 1 ? origins.get(0) : null;
    if (value instanceof FieldInsnNode constant) {
      return constant.owner.equals("java/time/ZoneOffset") ? constant.name : tagOf(constant);
    } else if (value instanceof MethodInsnNode factory
        && factory.owner.matches("java/(util/(Locale|TimeZone)|time/ZoneId)")) {
      return factory.name.matches("forLanguageTag|getTimeZone|of")
              && Type.getArgumentCount(factory.desc) == 1
          ? valueSetBy(set.at(factory))
          : null;
    }
    return value instanceof LdcInsnNode load && load.cst instanceof String text ? text : null;
  }

  private static @Nullable String tagOf(FieldInsnNode constant) {
    try {
      return constant.owner.equals("java/util/Locale")
              && Locale.class.getField(constant.name).get(null) instanceof Locale locale
          ? locale.toLanguageTag()
          : null;
    } catch (ReflectiveOperationException ofALaterJdk) {
      return null;
    }
  }
}
