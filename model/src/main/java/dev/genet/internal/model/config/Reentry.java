package dev.genet.internal.model.config;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import java.util.List;

/**
 * An {@code Allow} rule that lets the host call an entry method while a callback runs.
 *
 * @param from all overloads of the callback's method
 * @param to likewise of the entry method
 */
public record Reentry(List<Item> from, ClassInfo entry, List<Item> to) {
  /** What such a rule has as its path. */
  public static final String PATH = "reentry";
}
