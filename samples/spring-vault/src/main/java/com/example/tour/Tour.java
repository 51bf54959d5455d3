package com.example.tour;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Starts the service by the command that it is given, and uses it as a client and an operator. */
public final class Tour {
  private static final String CARD =
      "{\"number\":\"4111111111111111\",\"expiry\":\"2031-05\",\"holder\":\"A. Buyer\"}";
  private static final Path LOG = Path.of("service.log");
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final HttpClient client = HttpClient.newHttpClient();
  private final Process service;
  private String address = "";

  private interface Question {
    String ask() throws IOException, InterruptedException;
  }

  private Tour(Process service) {
    this.service = service;
  }

  public static void main(String[] command) throws IOException, InterruptedException {
    Process service =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(LOG.toFile()).start();
    try {
      new Tour(service).run();
    } finally {
      service.destroy();
      service.waitFor();
      System.out.println("\nThe service's log:\n" + Files.readString(LOG));
    }
  }

  private void run() throws IOException, InterruptedException {
    address =
        "http://127.0.0.1:" + await(() -> Files.readString(LOG), "(?s).*started on port (\\d+).*");
    String stored = send("/merchants/bakery/cards", CARD);
    String receipt = stored.replaceFirst(".*\"receipt\":\"([^\"]*).*", "$1");
    show("Store a card", stored.replace(receipt, "..."));
    show("Redeem its receipt", send("/redeem", receipt));
    show(
        "Redeem a forged one",
        send("/redeem", receipt.substring(0, receipt.lastIndexOf('.')) + ".AAAA"));
    show("Store an invalid card", send("/merchants/bakery/cards", CARD.replace("4111", "x")));
    show(
        "Store one that the database refuses",
        send("/merchants/" + "long".repeat(20) + "/cards", CARD));
    show("Cards after that rollback", get("/cards/count"));
    show("Rotate the key", send("/keys/rotate", ""));
    show("Public keys", get("/keys"));
    for (String meter : List.of("vault.stored", "vault.rotations", "genet.calls")) {
      show(meter, countOf(meter));
    }

    show("Log at DEBUG", send("/actuator/loggers/com.example", "{\"configuredLevel\":\"DEBUG\"}"));
    show("Store another card", send("/merchants/florist/cards", CARD).substring(0, 3));
    show(
        "Threads in the enclave",
        get("/actuator/enclavethreads").lines().filter(line -> line.startsWith("\"")).count());

    show("Health", healthOfEnclave());
    service.children().forEach(ProcessHandle::destroyForcibly);
    show("After the enclave is killed", await(this::healthOfEnclave, "(DOWN)"));
    show("Soon afterwards", await(this::healthOfEnclave, "(UP)"));
    show("Redeem the first receipt", send("/redeem", receipt));
    show("genet.restarts", countOf("genet.restarts"));
  }

  private String healthOfEnclave() throws IOException, InterruptedException {
    return get("/actuator/health/enclave").replaceFirst(".*?\"status\":\"(\\w+).*", "$1");
  }

  private String countOf(String meter) throws IOException, InterruptedException {
    return get("/actuator/metrics/" + meter).replaceFirst(".*?\"value\":(\\d+).*", "$1");
  }

  /** Asks until the answer fits the pattern, and returns its group. */
  private String await(Question question, String pattern) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    String answer = question.ask();
    while (!answer.matches(pattern)) {
      if (!service.isAlive() || Instant.now().isAfter(deadline)) {
        throw new IOException("The service never answered with " + pattern);
      }
      Thread.sleep(20);
      answer = question.ask();
    }
    return answer.replaceFirst(pattern, "$1");
  }

  private String get(String path) throws IOException, InterruptedException {
    return answerTo(HttpRequest.newBuilder(URI.create(address + path)));
  }

  private String send(String path, String body) throws IOException, InterruptedException {
    return answerTo(
        HttpRequest.newBuilder(URI.create(address + path))
            .header("Content-Type", body.startsWith("{") ? "application/json" : "text/plain")
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private String answerTo(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response =
        client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body();
  }

  private static void show(String step, Object outcome) {
    System.out.println(step + ": " + outcome);
  }
}
