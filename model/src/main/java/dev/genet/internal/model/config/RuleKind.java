package dev.genet.internal.model.config;

import static dev.genet.internal.model.config.Attribute.optional;
import static dev.genet.internal.model.config.Attribute.required;
import static dev.genet.internal.model.config.Attribute.usually;
import static dev.genet.internal.model.config.Quantities.GB;
import static dev.genet.internal.model.config.Quantities.KB;
import static dev.genet.internal.model.config.Quantities.MB;
import static dev.genet.internal.model.config.Values.Simple.FLAG;
import static dev.genet.internal.model.config.Values.Simple.NOTHING;
import static dev.genet.internal.model.config.Values.Simple.PATH;
import static dev.genet.internal.model.config.Values.Simple.TEXT;

import dev.genet.internal.model.config.Values.Choice;
import dev.genet.internal.model.config.Values.Range;
import dev.genet.internal.model.config.Values.Unit;
import dev.genet.internal.wire.Backend;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Declares each rule of genet.xml. The readers take their names, limits and defaults from here, and
 * docs/genet.xsd is written from it.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable, and hold records.
enum RuleKind {
  MAIN_CLASS("MainClass", Times.ONCE, TEXT, "Where the untrusted program starts."),
  ENTRY_CLASS(
      "EntryClass", Times.ANY, TEXT, "Its instances live, and its methods run, in the enclave."),
  INCLUDE(
      "Include",
      Times.ANY,
      TEXT,
      "A class, Class#member, package.* or package.** that reflection reaches. Or an algorithm:, charset: or locale: of the JDK."),
  EXCLUDE(
      "Exclude",
      Times.ANY,
      TEXT,
      "A class, Class#method, package.* or package.** to leave out, with a trap in its place."),
  RESOURCE("Resource", Times.ANY, TEXT, "Resources to pack. * stays in one folder, ** does not."),
  METADATA(
      "Metadata",
      Times.ANY,
      PATH,
      "A folder of GraalVM metadata or ProGuard rules, from the folder of this file."),
  SETTING(
      "Setting",
      Times.ANY,
      TEXT,
      "A system property or environment variable that the host may pass."),
  LOG(
      "Log",
      Times.ANY,
      TEXT,
      "A logger, with those below it, or without a name all loggers.",
      required(
          "level",
          Choice.of(LogLevel.values()),
          "The finest level at which their records may leave.")),
  NATIVE_LIBRARY(
      "NativeLibrary", Times.ANY, PATH, "A JNI library's path, from the folder of this file."),
  SHIELD_CLASS(
      "ShieldClass",
      Times.ANY,
      TEXT,
      "A subclass of an entry class that the enclave makes in its place."),
  CALLBACK(
      "Callback",
      Times.ANY,
      TEXT,
      "A class or interface whose instances stay on the host, where the enclave calls them.",
      optional("member", TEXT, "With path: the only member, as Class#member, where this holds."),
      optional("path", TEXT, "With member: the only path where this holds.")),
  SHARED_STATIC(
      "SharedStatic",
      Times.ANY,
      TEXT,
      "A static field, as Class#field, whose value crosses with each call."),
  SEPARATE(
      "Separate",
      Times.ANY,
      TEXT,
      "A static field, an entry method or a setter of the JDK, as Class#member, of whose state each side is meant to have its own."),
  ALLOW(
      "Allow",
      Times.ANY,
      TEXT,
      "A class to permit at one path of an input, or with the path reentry an entry method that a callback may call.",
      required(
          "member",
          TEXT,
          "An entry method, a shared static or a method of a callback, as Class#member."),
      required("path", TEXT, "A parameter's name, and then steps such as .field and [*].")),
  OWNER(
      "Owner",
      Times.ONCE,
      TEXT,
      "The public key of the data's owner, as genet owner-key prints it."),
  SHIELDS(
      "Shields",
      Times.ONCE,
      NOTHING,
      "Where shields get their keys, and what is withheld.",
      optional("insecureKeyFile", TEXT, "A file of keys, which the host can read."),
      optional(
          "withholdMessages",
          FLAG,
          "Whether exceptions' messages and printed text stay in the enclave.")),
  TAINT(
      "Taint",
      Times.ONCE,
      Choice.of(TaintRules.Mode.values()),
      "Which flows of secrets are tracked.",
      usually("nameSources", "false", FLAG, "Whether a blocked output names its secret's source.")),
  SECRET(
      "Secret",
      Times.ANY,
      TEXT,
      "A taint source: Class#field, Class#method for its result, or a class for all its fields."),
  DECLASSIFY(
      "Declassify",
      Times.ANY,
      TEXT,
      "A method, as Class#method, whose result may leave the enclave."),
  BACKEND(
      "Backend",
      Times.ONCE,
      Choice.of(Backend.values()).orNothing(),
      "What runs the enclave.",
      usually(
          "insecurePartialJail",
          "false",
          FLAG,
          "Whether it starts even where the kernel lacks Landlock or seccomp.")),
  MOUNT(
      "Mount",
      Times.ANY,
      PATH,
      "Host files that the enclave may use: an absolute path, or one from the host's working directory.",
      required("type", Choice.of(Mount.Type.values()), "How the files are protected."),
      usually("readOnly", "false", FLAG, "For a plain mount: whether writing is denied."),
      optional("from", PATH, "For a trusted mount: where the build finds the files to hash."),
      optional("key", TEXT, "For an encrypted mount: a provisioned key. Without one it is sealed."),
      optional(
          "formerKey",
          TEXT,
          "With key: the provisioned key from which the mount moves to that one."),
      usually(
          "formerlySealed",
          "false",
          FLAG,
          "With key: whether the mount moves there from the sealing key.")),
  VERSION(
      "Version",
      Times.ONCE,
      NOTHING,
      "The numbers for attestation and sealing.",
      usually("product", "0", count(0, 65535), "The product's number."),
      usually("security", "0", count(0, 65535), "Its security version."),
      usually(
          "oldest", "0", count(0, 65535), "The oldest security version whose data is accepted.")),
  JVM(
      "Jvm",
      Times.ONCE,
      new Choice(List.of("stock", "trimmed")).orNothing(),
      "The enclave's JVM.",
      usually("heap", "512MB", size(16 * MB, 1024 * GB), "The most that its heap grows to."),
      usually("threads", "1024", count(1, 4096), "How many host threads have a partner in it."),
      optional("stack", size(256 * KB, GB), "The size of each thread's stack."),
      usually("locale", "en", TEXT, "Its default locale, as a language tag."),
      usually("zone", "UTC", TEXT, "Its default time zone."),
      usually("charset", "UTF-8", TEXT, "Its default charset."),
      optional("assertions", FLAG, "Whether its assertions are on."),
      usually("compiler", "c2", Choice.of(Jvm.Compiler.values()), "For trimmed: its compiler."),
      optional("new", size(64 * KB, 1024 * GB), "For trimmed: the size of the new generation."),
      optional("middle", size(64 * KB, 1024 * GB), "For trimmed: that of the middle generation."),
      usually(
          "threshold",
          "50",
          new Range(Unit.PERCENT, 0, 100),
          "For trimmed: how much of the middle generation may survive without promotion.")),
  LIMITS(
      "Limits",
      Times.ONCE,
      NOTHING,
      "The most that a call's input may have, and likewise its output.",
      usually("bytes", "128MB", size(KB, GB), "Its size."),
      usually("objects", "10000000", count(16, 250_000_000), "The number of its objects."));

  enum Times {
    ONCE,
    ANY
  }

  final String element;
  final Times times;
  final Values text;
  final String description;
  final List<Attribute> attributes;

  RuleKind(String element, Times times, Values text, String description, Attribute... attributes) {
    this.element = element;
    this.times = times;
    this.text = text;
    this.description = description;
    this.attributes = List.of(attributes);
  }

  static Optional<RuleKind> named(String element) {
    return Stream.of(values()).filter(kind -> kind.element.equals(element)).findAny();
  }

  Attribute attribute(String name) {
    return attributes.stream().filter(each -> each.name().equals(name)).findAny().orElseThrow();
  }

  /** Stands for the rule where none is written, so that each attribute has its usual value. */
  Rule absent() {
    return new Rule(element, "", Map.of(), "");
  }

  private static Range size(long least, long most) {
    return new Range(Unit.BYTES, least, most);
  }

  private static Range count(long least, long most) {
    return new Range(Unit.COUNT, least, most);
  }
}
