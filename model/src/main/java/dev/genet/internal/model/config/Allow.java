package dev.genet.internal.model.config;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * An {@code Allow} rule, or a {@code Callback} rule that has a path.
 *
 * @param owner the class that the rule names the member by
 * @param members all overloads of a method, or a shared static
 * @param root the name of a parameter or of the static
 * @param steps such as {@code .body} and {@code [*]}
 * @param staysOnHost whether it is the latter
 * @param place the file and line
 */
public record Allow(
    ClassInfo owner,
    String memberName,
    List<Item> members,
    String root,
    List<String> steps,
    Type type,
    boolean staysOnHost,
    String place) {
  /** A step that stands for any number of others. */
  public static final String ANY_STEPS = ".**";

  public String path() {
    return root + String.join("", steps);
  }
}
