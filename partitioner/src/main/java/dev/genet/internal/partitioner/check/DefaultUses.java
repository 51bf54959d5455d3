package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.code.Assertions;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.wire.DefaultKind;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Lists where the application's code in the enclave uses a default that genet.xml does not choose.
 * The list is for people: the enclave checks the uses that happen, also those of libraries.
 */
public final class DefaultUses {
  /** Each matches the start of a class's name, a dot, a method's name and its descriptor. */
  private static final Map<DefaultKind, Pattern> USERS =
      Map.of(
          DefaultKind.LOCALE,
          Pattern.compile(
              "java/util/Locale\\.getDefault|(?![^)]*(/Locale|FormatSymbols);)("
                  + "java/lang/String\\.(format|to(Lower|Upper)Case)"
                  + "|java/io/Print(Stream|Writer)\\.(printf|format)"
                  + "|java/text/(Decimal|SimpleDate|Date|Message)Format(Symbols)?\\.<init>"
                  + "|java/text/\\w+\\.get\\w*Instance|java/text/MessageFormat\\.format\\(Ljava/lang/String;"
                  + "|java/time/format/\\w+\\.(ofPattern|ofLocalized|ofDefaultLocale|toFormatter)"
                  + "|java/util/(Formatter|Scanner|GregorianCalendar)\\.<init>"
                  + "|java/util/\\w*(Calendar\\.getInstance|Bundle\\.getBundle|\\.getDisplay|\\.getSymbol))"),
          DefaultKind.ZONE,
          Pattern.compile(
              "java/util/TimeZone\\.getDefault|java/time/\\w+\\.systemDefault"
                  + "|java/time/(?!Instant)[\\w/]+\\.(now|dateNow)\\(\\)"
                  + "|java/text/\\w*DateFormat\\.(<init>|get\\w*Instance)"
                  + "|java/util/\\w*Calendar\\.(<init>|getInstance)\\((?!Ljava/util/TimeZone;)"
                  + "|java/(util/Date|sql/(Date|Time|Timestamp))\\.(<init>\\([IL]|toString|toLocal|valueOf"
                  + "|parse|[gs]et(Year|Month|Date|Day|Hours|Minutes|Seconds|Timezone))"),
          DefaultKind.CHARSET,
          Pattern.compile(
              "java/nio/charset/Charset\\.defaultCharset"
                  + "|java/lang/String\\.(getBytes\\(\\)|<init>\\(\\[B(II)?\\))"
                  + "|java/io/ByteArrayOutputStream\\.toString\\(\\)"
                  + "|java/net/URL(En|De)coder\\.\\w+\\(Ljava/lang/String;\\)"
                  + "|java/io/(File\\w+er|\\w+putStream\\w+er|Print\\w+)\\.<init>\\((?!Ljava/io/Writer;)L[^;]+;Z?\\)"
                  + "|java/util/Scanner\\.<init>\\(Ljava/n?io/[^;]+;\\)"));

  /** The conversions of a format that print digits, dates or capitals. */
  private static final Pattern LOCALIZED = Pattern.compile("%[^a-zA-Z%]*[deEfgGtTSC]");

  private DefaultUses() {}

  /** Returns the names of methods, by the attribute of {@code Jvm} that would pin the default. */
  public static SortedMap<String, List<String>> in(Slice enclave, Configuration configuration) {
    List<Site> sites =
        enclave
            .sites(AbstractInsnNode.class, configuration::isApplication)
            .filter(site -> site.instruction() instanceof FieldInsnNode || callsJdk(site))
            .toList();
    SortedMap<String, List<String>> uses = new TreeMap<>();
    for (DefaultKind kind : configuration.jvm().defaults().unpinned()) {
      List<String> methods =
          sites.stream()
              .filter(site -> uses(site, kind))
              .map(site -> site.method().toString())
              .distinct()
              .sorted()
              .toList();
      if (!methods.isEmpty() && !kind.isFollowed(configuration.settings())) {
        uses.put(kind.attribute, methods);
      }
    }
    return uses;
  }

  private static boolean callsJdk(Site site) {
    Handle call = Site.targetOf(site.instruction());
    return call != null && call.getOwner().startsWith("java/");
  }

  private static boolean uses(Site site, DefaultKind kind) {
    if (site.instruction() instanceof FieldInsnNode field) {
      return kind == DefaultKind.ASSERTIONS
          && field.getOpcode() == Opcodes.GETSTATIC
          && Assertions.isSwitch(field.owner, field.name);
    }
    Handle call = Site.targetOf(site.instruction());
    Pattern users = USERS.get(kind);
    return call != null
        && users != null
        && users.matcher(call.getOwner() + "." + call.getName() + call.getDesc()).lookingAt()
        && !hasNeutralFormat(site);
  }

  /** Such as {@code %s %02x}. The format is the operand below the array of arguments. */
  private static boolean hasNeutralFormat(Site site) {
    return site.instruction() instanceof MethodInsnNode call
        && call.name.matches("format(ted)?|printf")
        && !call.owner.startsWith("java/text/")
        && site.operand(1).stream()
            .allMatch(
                origin ->
                    origin instanceof LdcInsnNode constant
                        && !LOCALIZED.matcher(constant.cst.toString()).find());
  }
}
