package dev.genet.internal.audit;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the native methods, and who uses reflection, files, the network, processes, foreign
 * functions and the host's log.
 */
final class Powers {
  /** The calls that reach beyond the enclave's own code, by {@code Class#member}. */
  private static final Map<String, Pattern> POWERS =
      Map.of(
          "reflection",
          Pattern.compile(
              "java\\.lang\\.(Class#(forName|newInstance|get(Declared)?(Method|Field|Constructor)s?)"
                  + "|ClassLoader#(<init>|loadClass|defineClass)|invoke\\.MethodHandles\\$Lookup#(find|define|unreflect).*"
                  + "|reflect\\.(Method#invoke|Constructor#newInstance|Field#(get|set)|Proxy#newProxyInstance|.*#setAccessible))"
                  + "|java\\.util\\.ServiceLoader#load.*|java\\.io\\.ObjectInputStream#readObject|sun\\.misc\\.Unsafe#.*"
                  + "|dev\\.genet\\.internal\\.(base\\.RawAccess|codec\\.(EnclaveCodecs|FieldOffsets))#.*"
                  + "|dev\\.genet\\.internal\\.enclave\\.Reflection#(?!check).*"),
          "files",
          Pattern.compile(
              "java\\.io\\.(File(InputStream|OutputStream|Reader|Writer)|RandomAccessFile)#<init>"
                  + "|java\\.io\\.File#(create|delete|exists|list|mkdir|rename|set|length|last|can|is[DFH]).*"
                  + "|java\\.nio\\.(file\\.Files#.*|channels\\.\\w*FileChannel#open)|java\\.util\\.(zip\\.Zip|jar\\.Jar)File#<init>"),
          "network",
          Pattern.compile(
              "java\\.net\\.(\\w*Socket#<init>|URL#(open.*|getContent)|InetAddress#get(All)?By.*|http\\..*)"
                  + "|java\\.nio\\.channels\\.\\w*(Socket|Datagram)Channel#open|javax\\.(net|naming)\\..*|java\\.rmi\\..*"
                  + "|java\\.sql\\.DriverManager#getConnection"),
          "foreign functions",
          Pattern.compile(
              "java\\.lang\\.foreign\\.(Linker#(downcallHandle|upcallStub)|SymbolLookup#libraryLookup|MemorySegment#reinterpret|AddressLayout#withTargetLayout)"),
          "processes",
          Pattern.compile(
              "java\\.lang\\.(ProcessBuilder#start.*|ProcessHandle#.*|(Runtime|System)#(exec|exit|halt|load(Library)?))"));

  static final String LOGS = "logs";

  private Powers() {}

  static Map<String, Map<String, Set<String>>> usesIn(Enclave enclave) {
    Map<String, Map<String, Set<String>>> uses = new TreeMap<>();
    Map<String, Set<String>> natives = new TreeMap<>();
    uses.put("native methods", natives);
    POWERS.keySet().forEach(kind -> uses.put(kind, new TreeMap<>()));
    enclave
        .programClasses()
        .forEach(
            type ->
                type.kept()
                    .filter(method -> type.methodOf(method).isNative())
                    .forEach(method -> natives.put(method.toString(), new TreeSet<>())));
    uses.put("native methods of the JDK and Genet", platformNatives(enclave));
    Map<Member, Set<String>> callers = new HashMap<>();
    GeneratedClasses generated = new GeneratedClasses(enclave);
    for (ClassFile type :
        enclave.programClasses().filter(one -> !generated.vouchesFor(one.name())).toList()) {
      for (Member method : type.kept().toList()) {
        type.codeOf(method).references.stream()
            .map(Listing.Reference::target)
            .filter(Member::isMethod)
            .forEach(
                target ->
                    callers.computeIfAbsent(target, key -> new TreeSet<>()).add(method.toString()));
      }
    }
    callers.forEach(
        (target, from) -> {
          Member declared = enclave.resolve(target);
          natives.getOrDefault(declared.toString(), new HashSet<>()).addAll(from);
          addIfLogs(enclave, target, from, uses);
          // A call may name a subclass that only inherits the method.
          for (String owner :
              declared.equals(target) && !isDeclared(enclave, target)
                  ? enclave.supertypesOf(target.owner())
                  : Set.of(declared.owner())) {
            String name = owner + "#" + target.name();
            String shown = name.replace("dev.genet.internal.enclave.Reflection", "java.lang.Class");
            POWERS.forEach(
                (kind, pattern) -> {
                  if (pattern.matcher(name).matches()) {
                    uses.computeIfAbsent(kind, key -> new TreeMap<>())
                        .computeIfAbsent(shown, key -> new TreeSet<>())
                        .addAll(from);
                  }
                });
          }
        });
    return uses;
  }

  /** The kinds of power that a call of this method gives. */
  static Stream<String> of(Enclave enclave, Member target) {
    return enclave.supertypesOf(target.owner()).stream()
        .map(owner -> owner + "#" + target.name())
        .flatMap(
            name ->
                POWERS.entrySet().stream()
                    .filter(kind -> kind.getValue().matcher(name).matches())
                    .map(Map.Entry::getKey))
        .sorted()
        .distinct();
  }

  static boolean writesToLog(Enclave enclave, Member target) {
    return enclave.logs != null
        && enclave.logs.isOutlet(target.owner())
        && !target.name().matches("(is|get).*");
  }

  /** Leaves out the calls within the logging APIs themselves. */
  private static void addIfLogs(
      Enclave enclave,
      Member target,
      Set<String> callers,
      Map<String, Map<String, Set<String>>> uses) {
    Logs logs = enclave.logs;
    if (logs != null && writesToLog(enclave, target)) {
      callers.stream()
          .filter(caller -> !logs.isOfApi(caller))
          .forEach(
              caller ->
                  uses.computeIfAbsent(LOGS, key -> new TreeMap<>())
                      .computeIfAbsent(target.owner() + "#" + target.name(), key -> new TreeSet<>())
                      .add(caller));
    }
  }

  private static Map<String, Set<String>> platformNatives(Enclave enclave) {
    Map<Member, Set<String>> callers = new HashMap<>();
    for (ClassFile type : enclave.classes.values()) {
      if (type.isGenets() || enclave.isJdks(type)) {
        type.kept()
            .filter(method -> type.methodOf(method).isNative())
            .forEach(method -> callers.put(method, new TreeSet<>()));
      }
    }
    Set<String> names = callers.keySet().stream().map(Member::name).collect(Collectors.toSet());
    for (ClassFile type : enclave.classes.values()) {
      for (Member method : type.kept().toList()) {
        type.codeOf(method).references.stream()
            .filter(use -> names.contains(use.target().name()))
            .flatMap(use -> Stream.ofNullable(callers.get(enclave.resolve(use.target()))))
            .forEach(from -> from.add(method.toString()));
      }
    }
    Map<String, Set<String>> byName = new TreeMap<>();
    callers.forEach((method, from) -> byName.put(method.toString(), from));
    return byName;
  }

  private static boolean isDeclared(Enclave enclave, Member member) {
    ClassFile owner = enclave.classes.get(member.owner());
    return owner != null && owner.declares(member);
  }
}
