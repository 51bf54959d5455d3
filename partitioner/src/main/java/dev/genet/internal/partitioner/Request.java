package dev.genet.internal.partitioner;

import dev.genet.internal.partitioner.sign.SigningKey;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * All that a front end tells the pipeline.
 *
 * @param coordinates the Maven coordinates that it knows, by the real path of each JAR
 */
public record Request(
    Path configuration,
    List<Path> classPath,
    Map<Path, String> coordinates,
    Path output,
    Path jdk,
    SigningKey key) {}
