package dev.genet.internal.model.config;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules that change what happens at the boundary.
 *
 * @param shields each shielded entry class's shield
 * @param owner the public key of the data's owner, in Base64
 * @param separate the members that {@code Separate} rules name, as {@code a.B#member}
 */
public record BoundaryRules(
    Map<ClassInfo, ClassInfo> shields,
    @Nullable String insecureKeyFile,
    @Nullable String owner,
    boolean withholdMessages,
    CallbackRules callbacks,
    List<FieldInfo> sharedStatics,
    List<String> separate,
    List<Allow> allows) {
  BoundaryRules withCallbacks(List<ClassInfo> types) {
    Map<ClassInfo, String> places = new LinkedHashMap<>(callbacks.types());
    types.forEach(type -> places.putIfAbsent(type, type.toString()));
    CallbackRules more =
        new CallbackRules(
            Stream.concat(callbacks.everywhere().stream(), types.stream()).distinct().toList(),
            callbacks.atPaths(),
            places,
            callbacks.reentries());
    return new BoundaryRules(
        shields, insecureKeyFile, owner, withholdMessages, more, sharedStatics, separate, allows);
  }
}
