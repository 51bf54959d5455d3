package dev.genet.internal.audit;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognizes the methods that the build adds for a container: each sets one field of its own
 * object, or calls one of its private methods, and is named after that.
 */
final class Forwarders {
  private static final Pattern NAME = Pattern.compile("genet\\$(set|call)\\$(.+?)(\\$\\d+)?");

  private Forwarders() {}

  static boolean isOne(ClassFile type, Member method) {
    Matcher name = NAME.matcher(method.name());
    if (!name.matches()) {
      return false;
    }
    String member = type.name() + "." + name.group(2);
    String descriptor = method.descriptor();
    Listing code = type.codeOf(method);
    return code.isTrap()
        || code.onlyForwardsTo(
            name.group(1).equals("call")
                ? "invokespecial " + member + descriptor
                : "putfield " + member + descriptor.substring(1, descriptor.indexOf(')')));
  }
}
