package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What looks like a change or an attack to the check of answers, and is none. */
class HonestAnswersTest {
  @Test
  void isNotRefused(@TempDir Path scratch) throws IOException {
    Project project =
        Project.of(
            """
            import java.util.*;
            enum Colour { RED }
            final class Hashed {
              final Colour colour; final int hash;
              Hashed(Colour colour) { this.colour = colour; hash = colour.hashCode(); }
              public int hashCode() { return hash; }
              public boolean equals(Object o) { return o instanceof Hashed h && h.colour == colour; }
            }
            final class Memo {
              final String name = "memo"; String note; private int hash;
              public int hashCode() { if (hash == 0) hash = name.hashCode(); return hash; }
              public boolean equals(Object o) { return o instanceof Memo m && m.name.equals(name); }
            }
            interface Store {
              boolean has(Hashed key);
              void keep(Memo memo);
              void mark(Memo memo);
              Set<String> echo(String name);
              byte[] load(String name);
            }
            class Shelf implements Store {
              final Set<Object> kept = new HashSet<>(List.of(new Hashed(Colour.RED)));
              public boolean has(Hashed key) { return kept.contains(key); }
              public void keep(Memo memo) { kept.add(memo); }
              public void mark(Memo memo) { memo.note = "marked"; kept.add(memo); }
              public Set<String> echo(String name) { return new HashSet<>(List.of(name)); }
              public byte[] load(String name) { return new byte[100_000]; }
            }
            class Vault {
              static String use(Store store) {
                Memo memo = new Memo();
                store.keep(new Memo());
                store.mark(memo);
                return store.has(new Hashed(Colour.RED)) + memo.note + store.echo("a") + store.load("b").length;
              }
            }
            public class Main { public static void main(String[] a) { System.out.println(Vault.use(new Shelf())); } }
            """);

    assertThat(new Loopback(scratch, project, "Vault", "<Callback>Store</Callback>").same())
        .isEqualTo("truemarked[a]100000\n");
  }
}
