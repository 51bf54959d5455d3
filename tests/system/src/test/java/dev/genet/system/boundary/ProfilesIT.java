package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Widened profiles in a real enclave, whose shredded JDK must decode all that they permit. {@code
 * ProfilesTest} has the other cases.
 */
class ProfilesIT {
  private static final String MAIN =
      """
      import java.io.*;
      import java.util.*;
      public class Main {
        public static void main(String[] a) throws Exception {
          Vault vault = new Vault();
          Box<Circle> box = new Box<>();
          box.item = new Circle();
          ((Box) box).more = new Object[] {new Circle()};
          System.out.println(vault.put(box, Map.of("key", (List) Arrays.<Object>asList(new Square()))));
          var bytes = new ByteArrayOutputStream();
          try (var out = new ObjectOutputStream(bytes)) { out.writeObject(new Vector<>()); }
          List read = (List) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
          System.out.println(vault.count(read));
          System.out.println(vault.name(Shape.class, Marked.class.getAnnotation(Mark.class).value()));
          if (a.length > 0) {
            read.add(new Square());
            vault.count(read);
          }
        }
      }
      interface Shape {}
      record Circle() implements Shape {}
      record Square() implements Shape {}
      class Box<T> { T item; T[] more; }
      @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Mark { String[] value(); }
      @Mark("text") class Marked {}
      class Vault {
        int put(Box<Circle> box, Map<String, List<? extends Shape>> shapes) { return shapes.get("key").size(); }
        int count(List<Circle> circles) { return circles.size(); }
        String name(Class<?> type, Object any) { return type.getName() + ((String[]) any)[0]; }
      }
      """;

  @Slow
  @Test
  void withoutAMainClassDeclaredTypesDecide(@TempDir Path folder) throws IOException {
    App app = App.empty(folder);
    App.javac(app.classes, List.of("-g"), MAIN);
    Files.writeString(app.config, "<Enclave><EntryClass>Vault</EntryClass></Enclave>");
    app.tryPartition().succeeded();
    assertThat(app.same().lines()).containsExactly("1", "0", "Shapetext");
    assertThat(app.partitioned("breaks its type argument").err())
        .contains("circles[*] is a Square, but may only be Circle.")
        .containsSubsequence("dev.genet.internal.enclave.Dispatcher", "Main.main");
    assertThat(Files.readString(app.output.resolve("report.html")))
        .contains("there is no MainClass");
  }
}
