package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.typecheck.callback.StubType;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that the derivation of the input profiles finds.
 *
 * @param stubs those that some path permits, each before its supertypes'
 * @param meets whether an object that gets a stub may be the subject of a watched instruction. It
 *     is null where the analysis does not know.
 */
public record Profiled(
    InputProfiles profiles,
    List<StubType> stubs,
    BiFunction<StubType, Site, @Nullable Boolean> meets) {}
