package dev.genet.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inputs that an enclave takes code or resources from, as CycloneDX 1.5. */
public record BillOfMaterials(
    String bomFormat,
    String specVersion,
    int version,
    @Nullable Metadata metadata,
    List<Component> components) {
  /** What the bill is of. */
  public record Metadata(Component component) {}

  public record Component(
      String type,
      @Nullable String group,
      String name,
      @Nullable String version,
      @Nullable String purl,
      List<Hash> hashes,
      @Nullable List<Choice> licenses,
      List<Property> properties) {}

  public record Hash(String alg, String content) {}

  public record Choice(Licence license) {}

  public record Licence(String name, Text text) {}

  public record Text(String contentType, String content) {}

  public record Property(String name, String value) {}

  public static BillOfMaterials of(Enclave enclave) {
    Origin origin = enclave.origin;
    List<Component> components = new ArrayList<>();
    for (Origin.Input input : origin.classPath()) {
      List<ClassFile> kept =
          input.classes().stream().map(enclave.classes::get).filter(Objects::nonNull).toList();
      if (!kept.isEmpty() || !input.licences().isEmpty()) {
        components.add(componentOf("library", input, sizeOf(kept)));
      }
    }
    Map<Boolean, List<ClassFile>> byAsm =
        enclave.classes.values().stream()
            .filter(ClassFile::isGenets)
            .collect(Collectors.partitioningBy(Tracking::isOwnAsm));
    components.add(
        componentOf("library", origin.genet(), sizeOf(byAsm.getOrDefault(false, List.of()))));
    List<ClassFile> asm = byAsm.getOrDefault(true, List.of());
    if (!asm.isEmpty()) {
      List<Property> properties = new ArrayList<>(sizeOf(asm));
      properties.add(
          new Property(
              "genet:licences", "BSD-3-Clause, Copyright (c) 2000-2011 INRIA, France Telecom"));
      components.add(
          new Component(
              "library",
              "org.ow2.asm",
              "asm",
              null,
              "pkg:maven/org.ow2.asm/asm",
              List.of(),
              null,
              properties));
    }
    List<Property> ofJdk =
        new ArrayList<>(sizeOf(enclave.classes.values().stream().filter(enclave::isJdks).toList()));
    ofJdk.add(new Property("genet:licences", "runtime/legal"));
    components.add(componentOf("platform", origin.jdk(), ofJdk));
    return new BillOfMaterials("CycloneDX", "1.5", 1, metadataOf(origin), components);
  }

  private static @Nullable Metadata metadataOf(Origin origin) {
    Origin.Subject application = origin.application();
    if (application == null) {
      return null;
    }
    List<Property> commit =
        Stream.ofNullable(application.commit())
            .map(id -> new Property("genet:commit", id))
            .toList();
    return origin.classPath().stream()
        .filter(input -> input.name().equals(application.input()))
        .findFirst()
        .map(input -> new Metadata(componentOf("application", input, commit)))
        .orElse(null);
  }

  private static List<Property> sizeOf(List<ClassFile> kept) {
    return List.of(
        new Property("genet:keptClasses", Integer.toString(kept.size())),
        new Property(
            "genet:keptMethods", Long.toString(kept.stream().flatMap(ClassFile::kept).count())));
  }

  private static Component componentOf(String type, Origin.Input input, List<Property> properties) {
    List<Hash> hashes = List.of(new Hash("SHA-256", input.sha256()));
    List<Choice> licences =
        input.licences().isEmpty()
            ? null
            : input.licences().entrySet().stream()
                .map(
                    file ->
                        new Choice(
                            new Licence(file.getKey(), new Text("text/plain", file.getValue()))))
                .toList();
    String coordinates = input.coordinates();
    if (coordinates == null) {
      return new Component(type, null, input.name(), null, null, hashes, licences, properties);
    }
    String[] parts = coordinates.split(":", 3);
    String purl =
        "pkg:maven/%s/%s@%s"
            .formatted(
                Arrays.stream(parts)
                    .map(part -> URLEncoder.encode(part, UTF_8).replace("+", "%20"))
                    .toArray());
    return new Component(type, parts[0], parts[1], parts[2], purl, hashes, licences, properties);
  }
}
