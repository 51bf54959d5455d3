package dev.genet.internal.model.config;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import java.util.List;
import java.util.Map;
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
    List<Allow> allows) {}
