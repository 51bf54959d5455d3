package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A job that data has passed through. */
public final class Step implements Comparable<Step> {
  /** That of the data which the job made. */
  final int generation;

  /** The {@linkplain SealedSettings#job identity} of its sealed settings. */
  public final String job;

  /** Its classes, in words. */
  public final String stages;

  Step(int generation, String job, String stages) {
    this.generation = generation;
    this.job = job;
    this.stages = stages;
  }

  /** Whether the tasks that took this step read no data, so that it has no place in the chain. */
  public boolean isWithoutInput() {
    return generation == Block.OF_NO_INPUT;
  }

  /** Whether a task of this job wrote the block, at this place in the chain. */
  public boolean wrote(DataKey key, Block block) {
    return block.writer == writer(key)
        && (block.kind == Block.Kind.END
            || block.generation == generation
            || block.generation == Block.OF_NO_INPUT);
  }

  long writer(DataKey key) {
    return ByteBuffer.wrap(key.derive("writer", (job + stages).getBytes(UTF_8), 0)).getLong();
  }

  public boolean isOfSameJob(Step other) {
    return job.equals(other.job) && stages.equals(other.stages);
  }

  @Override
  public int compareTo(Step other) {
    int order = Integer.compare(generation, other.generation);
    return order != 0 ? order : (job + stages).compareTo(other.job + other.stages);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Step && compareTo((Step) other) == 0;
  }

  @Override
  public int hashCode() {
    return generation + job.hashCode();
  }
}
