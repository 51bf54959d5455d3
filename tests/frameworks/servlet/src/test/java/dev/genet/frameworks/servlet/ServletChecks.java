package dev.genet.frameworks.servlet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One WAR in one Tomcat twice: as it is under /plain, and partitioned under /genet. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServletChecks {
  private static final String CONFIG =
      """
      <Enclave>
        <EntryClass>com.example.web.Reading</EntryClass>
        <EntryClass>com.example.web.Writing</EntryClass>
        <EntryClass>com.example.web.Shopping</EntryClass>
        <EntryClass>com.example.web.Mortal</EntryClass>
        <EntryClass>com.example.web.Ledger</EntryClass>
        <EntryClass>com.example.web.Brief</EntryClass>
        <Jvm heap="48MB" threads="8"/>
      </Enclave>
      """;
  private static final String FORM = "application/x-www-form-urlencoded";
  private static final String FIRST_LIFE = "made prepared initialized served";
  private static final long MORE_THAN_EITHER_HEAP = 200 << 20;

  private final int version;
  private final String api;
  private Path folder;
  private Path partitioned;
  StockTomcat tomcat;

  ServletChecks(int version, String api) {
    this.version = version;
    this.api = api;
  }

  @BeforeAll
  void deploy(@TempDir Path temporary) throws Exception {
    folder = temporary;
    Path webapps = Files.createDirectories(folder.resolve("tomcat/webapps"));
    Wars.probes(webapps.resolve("plain.war"), api);
    partitioned = partition(folder, CONFIG);
    Files.copy(partitioned, webapps.resolve("genet.war"));
    tomcat = new StockTomcat(version, webapps.getParent());
    assertThat(tomcat.enclaves()).as(tomcat.log()).hasSize(1);
  }

  /** Returns a partitioned copy of the plain WAR. */
  Path partition(Path into, String config) throws IOException {
    Path war = into.resolve("genet.war");
    Path lib = StockTomcat.home(version).resolve("lib");
    String provided = lib + "/servlet-api.jar:" + lib + "/annotations-api.jar";
    Partitioning.run(
        0,
        into,
        config,
        "--archive",
        folder.resolve("tomcat/webapps/plain.war"),
        "--archive-output",
        war,
        "--classpath",
        provided + ":" + lib + "/catalina.jar");
    return war;
  }

  @AfterAll
  void stop() {
    if (tomcat != null) {
      tomcat.close();
    }
  }

  /** A request, and something that the plain servlet's answer has, so that it tests something. */
  record Case(Request request, String expected) {}

  private static Request read(String method, String path, String probe) {
    return Request.of(method, "/read" + path).with("Probe: " + probe);
  }

  private static Request post(String probe, String type, String body, Charset charset) {
    return read("POST", "", probe).withBody(type, body, charset);
  }

  private static Case write(String path, String expected) {
    return new Case(Request.of("GET", "/write/" + path), expected);
  }

  private static Request multipart(int fileBytes) {
    String part = "--b\r\nContent-Disposition: form-data; name=";
    return post(
        "parts",
        "multipart/form-data; boundary=b",
        part
            + "\"field\"\r\n\r\nvalue\r\n"
            + part
            + "\"file\"; filename=\"a b.txt\"\r\nContent-Type: text/plain\r\n\r\n"
            + "x".repeat(fileBytes)
            + "\r\n--b--\r\n",
        UTF_8);
  }

  Stream<Case> requests() {
    Charset japanese = Charset.forName("Shift_JIS");
    String[] headers = {
      "Twice: a",
      "twice: b",
      "Number: 12",
      "When: Sun, 06 Nov 1994 08:49:37 GMT",
      "Latin: é",
      "Accept-Language: de-CH, fr;q=0.5",
      "Cookie: a=1; b=\"2\"; a=3"
    };
    return Stream.of(
        new Case(read("GET", "/a%20b;c=d?x=1", "head"), "path info: /a b"),
        new Case(read("PATCH", "", "head").withBody("a/b;charset=UTF-8", "é", UTF_8), "a/b"),
        new Case(read("PROPFIND", "/wrapped", "head"), "from a filter: 7"),
        new Case(read("GET", "", "headers"), "no cookies: true"),
        new Case(read("GET", "", "headers").with(headers), "as date: 784111777000"),
        new Case(read("GET", "/wrapped", "headers").with(headers), "from-filter: yes"),
        new Case(read("GET", "?a=1&b&a=x+y%21", "parameters"), "all a: [1, x y!]"),
        new Case(read("GET", "?a=%E6%97%A5", "parameters"), "a: 日"),
        new Case(read("GET", "/wrapped?a=1&b=2", "parameters"), "a: <1>"),
        new Case(read("GET", "?a=%1z&b=2", "parameters"), "names: "),
        new Case(read("GET", "?=1", "unguarded"), version > 9 ? "1.1 400" : "1.1 200"),
        new Case(read("GET", "?a=%1z", "unguarded"), version > 9 ? "1.1 400" : "1.1 200"),
        new Case(read("GET", "?a=%1z", "wrapping"), version > 9 ? "1.1 400" : "1.1 200"),
        new Case(read("POST", "?a=1", "parameters").withBody(FORM, "a=2", UTF_8), "[1, 2]"),
        new Case(read("PUT", "?a=1", "parameters").withBody(FORM, "a=2", UTF_8), "rest: a=2"),
        new Case(post("parameters", FORM, "a=%93%FA", UTF_8).with("Use-Encoding: SJIS"), "a: 日"),
        new Case(post("parameters", FORM, "a=%C3%A9", UTF_8).with("Use-Encoding: utf-8"), "a: é"),
        new Case(post("head", "a/b", "", UTF_8).with("Use-Encoding: none"), "UnsupportedEnc"),
        new Case(post("bytes", FORM, "a=1", UTF_8), "then parameter: null"),
        new Case(post("bytes", "a/b", "", UTF_8), "first: -1"),
        new Case(post("bytes", "a/b", "small", UTF_8), "rest: 4 bytes"),
        new Case(post("bytes", "a/b", "large".repeat(50_000), UTF_8), "rest: 249999 bytes"),
        new Case(
            read("POST", "", "bytes")
                .with("Transfer-Encoding: chunked")
                .withRaw("2\r\nab\r\n1\r\nc\r\n0\r\n\r\n"),
            "rest: 2 bytes"),
        new Case(post("thread", "a/b", "x".repeat(9000), UTF_8), "body: xxx"),
        new Case(post("text", "a/b", "é\r\nb", UTF_8), version > 9 ? "line: é" : "line: Ã©"),
        new Case(post("text", "a/b;charset=iso-8859-1", "é\r\nb", ISO_8859_1), "first line: é"),
        new Case(post("text", "a/b;charset=UTF-8", "😀\nb", UTF_8), "first line: 😀"),
        new Case(post("text", "a/b;charset=UTF-8", "é😀\n".repeat(9000), UTF_8), "line: é😀"),
        new Case(post("text", "a/b;charset=UTF-8", "é and on", ISO_8859_1), "MalformedInput"),
        new Case(post("text", "a/b;charset=Shift_JIS", "日本\nb", japanese), "line: 日本"),
        new Case(post("text", "a/b", "日本\nb", japanese).with("Use-Encoding: SJIS"), "line: 日本"),
        new Case(multipart(100_000), "content: 100000 100000 bytes"),
        new Case(multipart(1_100_000), "exceeds its maximum"),
        new Case(post("parts", "a/b", "none", UTF_8), "InvalidContentType"),
        new Case(read("GET", "", "context"), "note: a note"),
        new Case(read("GET", "", "user"), "roles: true false"),
        new Case(Request.of("GET", "/host/forward").with("Probe: head"), "FORWARD"),
        new Case(Request.of("GET", "/host/include?a=1").with("Probe: parameters"), "[2, 1]"),
        new Case(Request.of("GET", "/host/twice").with("Probe: trail"), "trail: ++"),
        write("nothing", "Content-Length: 0"),
        write("headers", "two: a[a, 2]"),
        write("cookies", "Domain=example.org; Path=/shop; Secure; HttpOnly"),
        write("user-text?v=a%0D%0ASet-Cookie:+b=c", "Echo: a  Set-Cookie: b=c"),
        write("encoding?v=UTF-8", "UTF-8 é 日本 😀"),
        write("encoding?v=Shift_JIS", "charset=Shift_JIS"),
        write("encoding?v=ISO-8859-1", "?? ?"),
        write("encoding?v=none", "1.1 500"),
        write("text?v=3", "é😀é😀é😀"),
        write("text?v=40000", "chunked"),
        write("bytes?v=8192", "Content-Length: 8192"),
        write("bytes?v=8193", "chunked"),
        write("bytes?v=300000", "chunked"),
        write("both", "writer: java.lang.IllegalStateException"),
        write("reset", "committed: false 100000"),
        write("committed", "committed: true 200"),
        write("length", "Content-Length: 3"),
        write("closed", "Content-Length: 6"),
        write("trailers", "sum: late: 42"),
        write("error?v=%3Ctea%3E", "418\n<tea>"),
        write("redirect?v=../a%3Fb", "Location: ../a?b"),
        write("redirect?v=a%0D%0AB:+c", "Location: a  B: c"),
        write("moved?v=/new", version > 9 ? "1.1 308" : "1.1 200"),
        write("throw?v=servlet", "OutOfStock: inner"),
        write("throw?v=io", "IOException: disk"),
        write("throw?v=error", "AssertionError: broken"),
        write("throw?v=tea", "OutOfStock: tea"),
        write("dated", "Last-Modified"),
        new Case(
            Request.of("GET", "/write/dated")
                .with("If-Modified-Since: Sun, 06 Nov 2011 08:49:37 GMT"),
            "1.1 304"),
        new Case(Request.of("HEAD", "/write/text?v=3"), "Content-Length: 18"),
        new Case(Request.of("OPTIONS", "/write/"), "Allow: GET, HEAD, PUT, OPTIONS\r"),
        new Case(Request.of("PUT", "/write/").withBody("a/b", "echo", UTF_8), "\necho"),
        new Case(Request.of("POST", "/write/"), "1.1 405"),
        new Case(Request.of("DELETE", "/write/"), "1.1 405"),
        new Case(Request.of("BREW", "/write/"), "1.1 501"));
  }

  @ParameterizedTest
  @MethodSource("requests")
  void answersAsThePlainServletDoes(Case given) throws IOException {
    String plain = tomcat.send(given.request.under("/plain")).comparable();
    assertThat(new String(plain.getBytes(ISO_8859_1), UTF_8))
        .as("%s", given.request)
        .contains(given.expected);
    assertThat(tomcat.send(given.request.under("/genet")).comparable())
        .as("%s", given.request)
        .isEqualTo(plain);
  }

  @Test
  void readsASmallBodyThatComesAfterItsHead() throws Exception {
    for (String probe : List.of("bytes", "text")) {
      Request request = post(probe, "a/b;charset=UTF-8", "é\nlate", UTF_8);
      Request waiting = request.with("Expect: 100-continue").withRaw("").under("/genet");
      try (Socket socket = tomcat.connect()) {
        socket.getOutputStream().write(waiting.toBytes());
        InputStream in = socket.getInputStream();
        assertThat(new String(in.readNBytes(17), UTF_8)).isEqualTo("HTTP/1.1 100 \r\n\r\n");
        // The answer is the same either way. The pause only makes the late path likely.
        Thread.sleep(200);
        socket.getOutputStream().write(request.body().getBytes(ISO_8859_1));
        assertThat(Reply.read(in).text()).isEqualTo(tomcat.send(request.under("/plain")).text());
      }
    }
  }

  @Test
  void sessionsKeepTheirObjectsAndShareTheirPlainValues() throws IOException {
    String[] steps = {
      "/shop/add?item=tea",
      "/host/rebate",
      "/shop/add?item=jam",
      "/shop/renew",
      "/host/renew",
      "/shop/add?item=egg",
      "/shop/leave",
      "/shop/add?item=oil"
    };
    List<String> plain = browse("/plain", steps);
    assertThat(String.join("", plain)).contains("[tea, jam, egg] true", "rebate: 0.25", "[oil]");
    assertThat(browse("/genet", steps)).isEqualTo(plain);
  }

  @Test
  void objectsInASessionDoNotCross() throws IOException {
    List<String> pages =
        browse("/genet", "/shop/add?item=tea", "/host/cart", "/host/rebate", "/shop/foreign");
    assertThat(pages.get(1)).endsWith("a value in the enclave");
    assertThat(pages.get(3))
        .contains("EnclaveException: The attribute list is a java.util.ArrayList");
  }

  @Test
  void valueComesBackOnlyForWhatItWasSetUnder() throws IOException {
    String refused = ": dev.genet.EnclaveException: The host answered with a value that was set";
    for (String how : List.of("name", "request", "context")) {
      assertThat(browse("/genet", "/shop/add?item=tea", "/shop/swapped?how=" + how).get(1))
          .contains("session: [tea]", how + refused, "replaced" + refused)
          .containsOnlyOnce("tea");
    }
    browse("/genet", "/shop/add?item=tea", "/shop/swapped?how=take");
    assertThat(browse("/genet", "/shop/swapped?how=session").get(0))
        .contains("session" + refused)
        .doesNotContain("tea");
  }

  @Test
  void valueOfAnEndedSessionDoesNotComeBack() throws IOException {
    List<String> pages =
        browse(
            "/genet",
            "/shop/add?item=tea",
            "/shop/swapped?how=take",
            "/shop/leave",
            "/shop/swapped?how=session");
    assertThat(pages.get(3)).contains("was replaced or removed").doesNotContain("tea");
  }

  @Test
  void theHostsAnswersAreCheckedAndItCannotReenter() throws IOException {
    assertThat(tomcat.send(Request.of("OPTIONS", "/genet/hostile")).text().lines())
        .satisfiesExactly(
            thrown ->
                assertThat(thrown)
                    .contains(
                        "InputRejectedException",
                        "refused the answer of",
                        "allowedMethods",
                        "OutOfStock"),
            nested -> assertThat(nested).contains("while the enclave waited for", "[GEN607]"),
            outer -> assertThat(outer).isEqualTo("outer: null"));
  }

  @Test
  void aListenerMayCallTheEnclaveWhileTheServletWaits() throws Exception {
    browse("/genet", "/shop/add?item=tea");
    tomcat.awaitLog("a session of /genet finds the ledger");
  }

  @Test
  void replacedAttributesAreFreed() throws IOException {
    String[] steps = Stream.generate(() -> "/shop/hoard").limit(40).toArray(String[]::new);
    assertThat(browse("/genet", steps)).allMatch(page -> page.startsWith("HTTP/1.1 200"));
  }

  @Test
  void bodiesLargerThanEitherHeapStreamBothWays() throws IOException {
    try (Socket socket = tomcat.connect()) {
      Request upload = read("POST", "", "bytes").with("Content-Length: " + MORE_THAN_EITHER_HEAP);
      socket.getOutputStream().write(upload.under("/genet").toBytes());
      byte[] megabyte = new byte[1 << 20];
      for (long sent = 0; sent < MORE_THAN_EITHER_HEAP; sent += megabyte.length) {
        socket.getOutputStream().write(megabyte);
      }
      assertThat(Reply.read(socket.getInputStream()).text())
          .contains("rest: " + (MORE_THAN_EITHER_HEAP - 1) + " bytes");
    }
    try (Socket socket = tomcat.connect()) {
      socket
          .getOutputStream()
          .write(Request.of("GET", "/genet/write/bytes?v=" + MORE_THAN_EITHER_HEAP).toBytes());
      assertThat(socket.getInputStream().transferTo(OutputStream.nullOutputStream()))
          .isGreaterThan(MORE_THAN_EITHER_HEAP);
    }
  }

  @Test
  void flushedOutputArrivesAndTheServletLearnsThatItsClientHasGone() throws Exception {
    try (Socket socket = tomcat.connect()) {
      socket.getOutputStream().write(Request.of("GET", "/genet/write/endless").toBytes());
      assertThat(new String(socket.getInputStream().readNBytes(300), UTF_8)).contains("tick");
    }
    tomcat.awaitLog("the client of /genet has gone");
  }

  @Test
  void servesMoreClientsThanTheEnclaveHasThreads() throws Exception {
    List<Callable<String>> clients = new ArrayList<>();
    List<String> bodies = IntStream.range(0, 200).mapToObj(i -> (i + " ").repeat(20 * i)).toList();
    for (String body : bodies) {
      Request echo = Request.of("PUT", "/genet/write/").withBody("a/b", body, UTF_8);
      clients.add(() -> tomcat.send(echo).text());
    }
    ExecutorService threads = Executors.newFixedThreadPool(24);
    try {
      List<Future<String>> answers = threads.invokeAll(clients);
      for (int i = 0; i < bodies.size(); i++) {
        assertThat(answers.get(i).get()).isEqualTo(bodies.get(i));
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aSecondApplicationHasItsOwnEnclaveWhichMayDie() throws Exception {
    List<ProcessHandle> first = tomcat.enclaves();
    deployAs("/second");
    assertThat(tomcat.enclaves()).hasSize(2);
    assertThat(tomcat.get("/second/mortal").text()).isEqualTo(FIRST_LIFE);
    assertThat(tomcat.get("/second/mortal").text()).isEqualTo(FIRST_LIFE + " served");
    String session = sessionOf(tomcat.get("/second/shop/add?item=tea"), "");

    Reply lost = tomcat.get("/second/mortal?die");
    assertThat(lost.status()).isEqualTo(503);
    assertThat(lost.text()).doesNotContain("served");
    assertThat(tomcat.log()).contains("lost its enclave", "exited with status 7");
    assertThat(tomcat.get("/second/mortal").text()).isEqualTo(FIRST_LIFE);
    assertThat(tomcat.send(Request.of("GET", "/second/shop/add?item=jam").with(session)).text())
        .contains("had one: true", "cart: [jam]");

    assertThat(tomcat.get("/second/mortal?flush&die").end()).as("no closing chunk").isEmpty();
    assertThat(tomcat.get("/second/mortal").text()).isEqualTo(FIRST_LIFE);

    ProcessHandle idle =
        tomcat.enclaves().stream().filter(each -> !first.contains(each)).findAny().orElseThrow();
    idle.destroyForcibly();
    tomcat.await("the killed enclave's end", () -> !tomcat.enclaves().contains(idle));
    tomcat.await("a fresh servlet", () -> tomcat.get("/second/mortal").text().equals(FIRST_LIFE));

    assertThat(tomcat.get("/second/write/throw?v=unavailable").status()).isEqualTo(503);

    tomcat.manage("undeploy?path=/second");
    assertThat(tomcat.log()).contains("destroyed in /second", "ledger of /second says destroyed");
    assertThat(tomcat.enclaves()).isEqualTo(first);
    assertThat(tomcat.get("/genet/mortal").text()).startsWith(FIRST_LIFE);
  }

  @Test
  void enclaveEndsWithItsLastServletWhereAnnotationsAreNotRead() throws IOException {
    Path war = Files.copy(partitioned, folder.resolve("declared.war"));
    try (FileSystem zip = FileSystems.newFileSystem(war)) {
      Files.writeString(
          zip.getPath("WEB-INF/web.xml"),
          """
          <web-app xmlns="http://xmlns.jcp.org/xml/ns/javaee" version="4.0" metadata-complete="true">
            <servlet>
              <servlet-name>mortal</servlet-name>
              <servlet-class>com.example.web.Mortal</servlet-class>
            </servlet>
            <servlet-mapping>
              <servlet-name>mortal</servlet-name>
              <url-pattern>/</url-pattern>
            </servlet-mapping>
          </web-app>
          """);
    }
    List<ProcessHandle> before = tomcat.enclaves();
    tomcat.manage("deploy?path=/declared&war=file:" + war);
    assertThat(tomcat.get("/declared/").text()).endsWith("initialized served");
    assertThat(tomcat.enclaves()).hasSize(before.size() + 1);
    tomcat.manage("undeploy?path=/declared");
    assertThat(tomcat.enclaves()).isEqualTo(before);
  }

  @Test
  void auditorFindsEachClassOfTheEnclave() throws IOException {
    String originals =
        Wars.probeClasses(folder.resolve("classes.jar"), api)
            + ":"
            + StockTomcat.home(version)
            + "/lib/*";
    assertThat(Partitioning.genet(0, "verify", folder + "/out", "--against", originals))
        .contains("generated: " + api + ".servlet.http.HttpServlet#doOptions");
  }

  @Test
  void enclaveHasNoClassOfTomcatButTheApi() throws IOException {
    try (ZipFile jar = new ZipFile(folder.resolve("out/enclave.jar").toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .contains(api + "/servlet/http/HttpServlet.class")
          .noneMatch(name -> name.startsWith("org/apache/") || name.contains("/servlet/host/"));
    }
  }

  void redeployAndFindNoLeak(int times) throws Exception {
    List<ProcessHandle> processes = tomcat.enclaves();
    String threads = tomcat.get("/plain/host/threads").text();
    for (int i = 0; i < times; i++) {
      deployAs("/again");
      assertThat(tomcat.get("/again/mortal").text()).isEqualTo(FIRST_LIFE);
      assertThat(tomcat.get("/again/shop/add?item=tea").text()).contains("[tea]");
      assertThat(tomcat.enclaves()).hasSize(processes.size() + 1);
    }
    tomcat.manage("undeploy?path=/again");
    assertThat(tomcat.enclaves()).isEqualTo(processes);
    assertThat(tomcat.get("/plain/host/threads").text()).isEqualTo(threads);
    assertThat(tomcat.log()).doesNotContain("appears to have started", "created a ThreadLocal");
    // Each search collects garbage once, and a loader with a native library may take two.
    tomcat.manage("findleaks?statusLine=true");
    assertThat(tomcat.manage("findleaks?statusLine=true")).isEmpty();
  }

  private void deployAs(String contextPath) throws IOException {
    tomcat.manage("deploy?update=true&path=" + contextPath + "&war=file:" + partitioned);
  }

  private List<String> browse(String contextPath, String... paths) throws IOException {
    List<String> pages = new ArrayList<>();
    String session = "Cookie: none=yet";
    for (String path : paths) {
      Reply reply = tomcat.send(Request.of("GET", contextPath + path).with(session));
      session = sessionOf(reply, session);
      pages.add(reply.comparable());
    }
    return pages;
  }

  private static String sessionOf(Reply reply, String before) {
    Matcher cookie = Pattern.compile("JSESSIONID=\\w+").matcher(reply.head());
    return cookie.find() ? "Cookie: " + cookie.group() : before;
  }
}
