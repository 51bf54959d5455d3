package dev.genet.system.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

/** Headless Chromium, driven through ChromeDriver on loopback. */
final class Browser implements AutoCloseable {
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--disable-quic",
          "--no-first-run",
          "--disable-component-update",
          "--disable-sync",
          "--disable-gpu",
          "--disable-dev-shm-usage",
          "--disable-background-networking",
          "--host-resolver-rules=MAP * ~NOTFOUND",
          "--window-size=1280,900");

  private final HttpClient http = HttpClient.newHttpClient();
  private final Process driver;
  private String address;

  Browser() throws IOException, InterruptedException {
    driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
    Scanner output = new Scanner(driver.getInputStream(), UTF_8);
    assertThat(output.findWithinHorizon("successfully on port (\\d+)\\.", 0)).isNotNull();
    address = "http://127.0.0.1:" + output.match().group(1) + "/session";
    List<String> flags = new ArrayList<>(FLAGS);
    // Chromium does not start as root with its sandbox on.
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    Map<String, Object> options = Map.of("goog:chromeOptions", Map.of("args", flags));
    address +=
        "/"
            + post("", Map.of("capabilities", Map.of("alwaysMatch", options)))
                .getAsJsonObject()
                .get("sessionId")
                .getAsString();
    post("/timeouts", Map.of("implicit", 20_000));
  }

  static boolean isInstalled() {
    return Outcome.of(List.of("sh", "-c", "command -v chromedriver")).status() == 0;
  }

  void open(Path page, String fragment) throws IOException, InterruptedException {
    post("/url", Map.of("url", "about:blank"));
    post("/url", Map.of("url", page.toUri() + fragment));
  }

  /** Takes {@code back} or {@code refresh}. */
  void go(String where) throws IOException, InterruptedException {
    post("/" + where, Map.of());
  }

  /** A window cannot be as narrow as a phone, so this sets the viewport. */
  void resize(int width) throws IOException, InterruptedException {
    Map<String, Object> metrics =
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false);
    post(
        "/goog/cdp/execute",
        Map.of("cmd", "Emulation.setDeviceMetricsOverride", "params", metrics));
  }

  JsonElement run(String script) throws IOException, InterruptedException {
    return post("/execute/sync", Map.of("script", script, "args", List.of()));
  }

  void click(String selector) throws IOException, InterruptedException {
    post(find(selector) + "/click", Map.of());
  }

  void type(String selector, String text) throws IOException, InterruptedException {
    post(find(selector) + "/clear", Map.of());
    post(find(selector) + "/value", Map.of("text", text));
  }

  /** Waits for the first such element, and returns the text of each. */
  List<String> texts(String selector) throws IOException, InterruptedException {
    find(selector);
    String script =
        "return [...document.querySelectorAll(arguments[0])].map(found => found.textContent)";
    return post("/execute/sync", Map.of("script", script, "args", List.of(selector)))
        .getAsJsonArray()
        .asList()
        .stream()
        .map(JsonElement::getAsString)
        .toList();
  }

  @Override
  public void close() {
    driver.descendants().forEach(ProcessHandle::destroy);
    driver.destroy();
  }

  private String find(String selector) throws IOException, InterruptedException {
    JsonElement found = post("/element", Map.of("using", "css selector", "value", selector));
    return "/element/" + found.getAsJsonObject().asMap().values().iterator().next().getAsString();
  }

  private JsonElement post(String path, Object body) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address + path))
            .POST(HttpRequest.BodyPublishers.ofString(new Gson().toJson(body)))
            .build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonParser.parseString(response.body()).getAsJsonObject().get("value");
  }
}
