package com.example.ordinary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.*;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.logging.XMLFormatter;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.xml.XMLConstants;
import javax.xml.parsers.*;
import javax.xml.stream.*;
import javax.xml.transform.*;
import javax.xml.transform.dom.*;
import javax.xml.transform.stream.*;
import javax.xml.validation.*;
import javax.xml.xpath.*;
import org.w3c.dom.Document;
import org.xml.sax.*;
import org.xml.sax.helpers.DefaultHandler;

@SuppressWarnings({"JavaUtilDate", "JdkObsolete", "UnnecessaryStringBuilder"})
final class Data {
  private Data() {}

  static final class Archives {
    private Archives() {}

    static String run() throws IOException {
      Path folder = Files.createTempDirectory("archives");
      Path zip = folder.resolve("a.zip");
      try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
        out.putNextEntry(new ZipEntry("é.gz"));
        GZIPOutputStream inner = new GZIPOutputStream(out);
        inner.write("text".repeat(9).getBytes(UTF_8));
        inner.finish();
      }
      try (ZipFile in = new ZipFile(zip.toFile());
          FileSystem inside = FileSystems.newFileSystem(zip);
          FileChannel channel = FileChannel.open(zip);
          Stream<Path> files = Files.walk(folder)) {
        return List.of(
                new String(
                    new GZIPInputStream(in.getInputStream(in.getEntry("é.gz"))).readAllBytes(),
                    UTF_8),
                Files.size(inside.getPath("é.gz")),
                channel.map(FileChannel.MapMode.READ_ONLY, 0, 2).getShort(),
                files.count(),
                Files.readAttributes(zip, "posix:*").size(),
                Files.getLastModifiedTime(zip).toString().isEmpty())
            .toString();
      } finally {
        Files.delete(zip);
        Files.delete(folder);
      }
    }
  }

  static final class Xml {
    private static final String LIST =
        "<!DOCTYPE l [<!ENTITY e 'é'>]><l><i n='2'>&e;</i><i n='1'>b</i></l>";
    private static final String SHEET =
        """
        <x:stylesheet version='1.0' xmlns:x='http://www.w3.org/1999/XSL/Transform'>
        <x:output method='html'/><x:strip-space elements='*'/>
        <x:template match='/'><p><x:for-each select='//i'><x:sort select='@n' data-type='number'/>
        <x:value-of select='concat(., format-number(@n, "0.0"))'/></x:for-each>
        <x:value-of xmlns:m='http://exslt.org/math' select='concat(function-available("m:max"), m:max(//@n))'/></p></x:template></x:stylesheet>
        """;
    private static final String SCHEMA =
        "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='l' type='date'/></schema>";

    private Xml() {}

    static String run() throws Exception {
      Document document =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(new ByteArrayInputStream(LIST.getBytes(UTF_8)));
      StringWriter out = new StringWriter();
      TransformerFactory.newInstance()
          .newTransformer()
          .transform(new DOMSource(document), new StreamResult(out));
      TransformerFactory withFunctions = TransformerFactory.newInstance();
      withFunctions.setFeature("jdk.xml.enableExtensionFunctions", true);
      withFunctions
          .newTransformer(sourceOf(SHEET))
          .transform(new DOMSource(document), new StreamResult(out));
      XMLEventWriter writer = XMLOutputFactory.newInstance().createXMLEventWriter(out);
      writer.add(XMLInputFactory.newInstance().createXMLEventReader(new StringReader(LIST)));
      writer.flush();
      try {
        SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
            .newSchema(sourceOf(SCHEMA))
            .newValidator()
            .validate(sourceOf("<l>x</l>"));
      } catch (SAXException e) {
        out.append(e.getMessage());
      }
      try {
        SAXParserFactory.newInstance()
            .newSAXParser()
            .parse(new InputSource(new StringReader("<a></b>")), new DefaultHandler());
      } catch (SAXException e) {
        out.append(e.getMessage());
      }
      return out
          + XPathFactory.newInstance()
              .newXPath()
              .evaluate("sum(//@n) + string-length(/l/i[last()])", document);
    }

    private static Source sourceOf(String text) {
      return new StreamSource(new StringReader(text));
    }
  }

  static final class Serial {
    record Order(String item, BigDecimal price) implements Serializable {}

    private Serial() {}

    static String run() throws IOException, ClassNotFoundException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(
            List.of(
                new Order("tea", new BigDecimal("1.50")),
                new TreeMap<>(Map.of(LocalDate.EPOCH, new Date(0))),
                new ConcurrentHashMap<>(Map.of(TimeUnit.DAYS, EnumSet.of(DayOfWeek.MONDAY))),
                Collections.unmodifiableList(
                    new LinkedList<>(
                        List.of(Locale.ROOT, new UUID(1, 2), new StringBuilder("b"))))));
        out.flush();
        int digest = Arrays.hashCode(bytes.toByteArray());
        out.writeObject((Supplier<Integer> & Serializable) () -> digest);
        out.writeObject(new IOException("kept"));
        out.writeObject(Map.Entry.<Integer, Integer>comparingByKey());
      }
      ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
      return in.readObject()
          + " "
          + ((Supplier<?>) in.readObject()).get()
          + in.readObject()
          + (in.readObject() instanceof Comparator);
    }
  }

  static final class Jdbc {
    private Jdbc() {}

    static String run() throws SQLException {
      try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
          Statement statement = database.createStatement()) {
        statement.execute("create table t(n decimal(5, 2), at timestamp)");
        try (PreparedStatement insert = database.prepareStatement("insert into t values(?, ?)")) {
          insert.setBigDecimal(1, new BigDecimal("1.5"));
          insert.setTimestamp(2, new Timestamp(0));
          insert.executeUpdate();
        }
        try (ResultSet rows = statement.executeQuery("select sum(n), max(at) from t")) {
          return rows.next() + " " + rows.getObject(1) + " " + rows.getTimestamp(2);
        }
      }
    }
  }

  static final class Beans {
    private Beans() {}

    static String run() throws JMException {
      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      ObjectName threads = new ObjectName("java.lang:type=Threading");
      return server.getMBeanInfo(threads).getAttributes().length
          + " "
          + server.getAttribute(threads, "SynchronizerUsageSupported")
          + new TreeSet<>(List.of(server.getDomains()));
    }
  }

  static final class Images {
    private Images() {}

    static String run() throws IOException {
      BufferedImage image = new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
      image.setRGB(0, 0, 255);
      ByteArrayOutputStream png = new ByteArrayOutputStream();
      return ImageIO.write(image, "png", png)
          + " "
          + ImageIO.read(new ByteArrayInputStream(png.toByteArray())).getRGB(0, 0);
    }
  }

  static final class Logs {
    private Logs() {}

    static String run() {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      Logger log = Logger.getLogger("shop");
      StreamHandler handler =
          new StreamHandler(out, Logger.getLogger("").getHandlers()[0].getFormatter());
      log.setUseParentHandlers(false);
      log.addHandler(handler);
      log.log(Level.WARNING, "{0} left", 3);
      System.getLogger("shop").log(System.Logger.Level.ERROR, "none left");
      handler.setFormatter(new XMLFormatter());
      log.info("as XML");
      handler.flush();
      return out.toString(UTF_8)
          .lines()
          .filter(line -> line.contains(" left") || line.contains("XML"))
          .toList()
          .toString();
    }
  }
}
