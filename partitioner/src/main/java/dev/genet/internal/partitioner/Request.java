package dev.genet.internal.partitioner;

import dev.genet.internal.model.Revision;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.partitioner.sign.SigningKey;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a front end tells the pipeline.
 *
 * @param coordinates the Maven coordinates that it knows, by the real path of each JAR
 * @param sgxKey the PEM file that signs for SGX, or null for a development key
 */
public record Request(
    Path configuration,
    List<Path> classPath,
    Map<Path, String> coordinates,
    Revision revision,
    Path output,
    Path jdk,
    SigningKey key,
    @Nullable Path sgxKey,
    Cache cache) {}
