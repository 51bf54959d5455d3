package dev.genet.internal.model.config;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What a rule's text or an attribute may be. */
sealed interface Values {
  enum Simple implements Values {
    /** The rule has attributes alone. */
    NOTHING,
    /** Its reader knows more. */
    TEXT,
    /** Text that the build turns into a path. */
    PATH,
    FLAG
  }

  /** One of the words, in any case. An empty one allows the text to be left out. */
  record Choice(List<String> words) implements Values {
    static Choice of(Object[] words) {
      return new Choice(Arrays.stream(words).map(String::valueOf).toList());
    }

    Choice orNothing() {
      return of(Stream.concat(words.stream(), Stream.of("")).toArray());
    }
  }

  record Range(Unit unit, long least, long most) implements Values {}

  enum Unit {
    BYTES,
    COUNT,
    PERCENT
  }
}
