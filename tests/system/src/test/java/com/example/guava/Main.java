package com.example.guava;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Range;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.SettableFuture;
import java.util.Set;

/** Uses Guava in the enclave, and passes its collections both ways. */
public final class Main {
  private Main() {}

  static final class Job {
    private final LoadingCache<String, String> cache =
        CacheBuilder.newBuilder()
            .maximumSize(2)
            .recordStats()
            .build(CacheLoader.from(text -> Hashing.sha256().hashString(text, UTF_8).toString()));

    ImmutableMap<String, String> hash(ImmutableList<String> words) {
      return Maps.toMap(words, cache::getUnchecked);
    }

    ImmutableSet<Integer> index(
        Multimap<Integer, String> byLength, Range<Integer> lengths, Set<String> words)
        throws Exception {
      words.stream()
          .filter(word -> lengths.contains(word.length()))
          .forEach(word -> byLength.put(word.length(), word));
      SettableFuture<ImmutableSet<Integer>> future = SettableFuture.create();
      future.set(ImmutableSet.copyOf(byLength.keySet()));
      return future.get();
    }
  }

  public static void main(String[] arguments) throws Exception {
    Job job = new Job();
    System.out.println(job.hash(ImmutableList.of("a", "b", "c")).get("b"));
    Multimap<Integer, String> byLength = LinkedHashMultimap.create();
    byLength.put(3, "old");
    System.out.println(
        job.index(byLength, Range.atLeast(2), ImmutableSet.of("a", "to", "fig")).contains(2)
            + " "
            + byLength
            + byLength.get(3));
  }
}
