package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GroupsTest {
  private static String textOf(Span span) {
    return new String(span.bytes, span.start, span.length, UTF_8);
  }

  private static Span spanOf(String text) {
    return new Span().set(("." + text).getBytes(UTF_8), 1, text.length());
  }

  @Test
  void groupsAsAMapOfListsDoes() {
    Random random = new Random(1);
    for (Groups groups : Arrays.asList(new Groups(random.nextLong()), new Groups(0))) {
      for (int keys : new int[] {1, 3000, 40, 0}) {
        Map<String, List<String>> expected = new LinkedHashMap<>();
        for (int i = 0; i < 3 * keys; i++) {
          String key = Integer.toString(random.nextInt(keys)).substring(i % 2);
          String value = Integer.toString(i).substring(1);
          expected.computeIfAbsent(key, unknown -> new ArrayList<>()).add(value);
          groups.add(spanOf(key), spanOf(value));
        }
        Map<String, List<String>> actual = new LinkedHashMap<>();
        while (groups.next()) {
          List<String> values = new ArrayList<>(Collections.singleton(textOf(groups.value)));
          actual.put(textOf(groups.key), values);
          while (groups.keyGoesOn() && groups.next()) {
            values.add(textOf(groups.value));
          }
        }
        assertThat(actual).containsExactlyEntriesOf(expected);
        assertThat(groups.exceeds(0)).isFalse();
      }
    }
  }
}
