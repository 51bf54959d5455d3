package dev.genet.internal.partitioner;

import dev.genet.internal.partitioner.sign.SigningKey;
import java.nio.file.Path;
import java.util.List;

/** All that a front end tells the pipeline. */
public record Request(
    Path configuration, List<Path> classPath, Path output, Path jdk, SigningKey key) {}
