package dev.genet.internal.partitioner.reach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The strings of a native library, which are all that shows what it uses of Java. */
public final class NativeStrings {
  private static final Pattern LIBRARY =
      Pattern.compile(".*\\.(so(\\.\\d+)*|dll|dylib|jnilib|pdb|dSYM/.*)");
  private static final Pattern SPECIAL = Pattern.compile("[^A-Za-z0-9]");

  /** A linker stores a string as the end of a longer one, so they are sought by their ends. */
  private final NavigableSet<String> reversed = new TreeSet<>();

  private final NavigableSet<String> functions = new TreeSet<>();

  public NativeStrings(byte[] library) {
    int start = 0;
    for (int i = 0; i < library.length; i++) {
      if (library[i] == 0 && i > start) {
        String text = new String(library, start, i - start, ISO_8859_1);
        reversed.add(reverse(text));
        if (text.contains("Java_")) {
          functions.add(text.substring(text.indexOf("Java_")));
        }
      }
      if (library[i] <= ' ') {
        start = i + 1;
      }
    }
  }

  public static byte[] read(Path library) {
    try {
      return Files.readAllBytes(library);
    } catch (IOException e) {
      throw TextFiles.unreadable(library, e);
    }
  }

  /** Whether a file is named as a library of any system, or as the debugging data of one. */
  public static boolean isLibrary(String path) {
    return LIBRARY.matcher(path).matches();
  }

  /** Those without a space. */
  public Stream<String> all() {
    return reversed.stream().map(NativeStrings::reverse);
  }

  public boolean has(String text) {
    String end = reverse(text);
    String next = reversed.ceiling(end);
    return next != null && next.startsWith(end);
  }

  /** Whether it has the function that the JVM looks for. */
  public boolean exports(MethodInfo method) {
    String name = "Java_" + mangle(method.owner().name()) + "_" + mangle(method.name());
    return functions.contains(name) || !functions.subSet(name + "__", name + "_`").isEmpty();
  }

  /** A library may also register a method when it is loaded. */
  public boolean mayImplement(MethodInfo method) {
    return exports(method) || (has("JNI_OnLoad") && has(method.name()));
  }

  /** The fields and methods of a class that it may look up, inherited ones too. */
  public List<Item> membersOf(ClassInfo type) {
    // JNI throws an exception by a constructor that it does not name.
    boolean thrown = type.isThrowable();
    List<Item> members = new ArrayList<>();
    for (ClassInfo owner : type.lineage()) {
      owner.fields().stream().filter(field -> has(field.name())).forEach(members::add);
      owner.methods().stream()
          .filter(
              method ->
                  (thrown && method.isConstructor())
                      || (has(method.name()) && has(method.descriptor())))
          .filter(method -> owner == type || !method.isConstructor())
          .forEach(members::add);
    }
    return members;
  }

  private static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  private static String mangle(String name) {
    return SPECIAL
        .matcher(name)
        .replaceAll(
            special ->
                switch (special.group()) {
                  case "/" -> "_";
                  case "_" -> "_1";
                  default -> "_0%04x".formatted((int) special.group().charAt(0));
                });
  }
}
