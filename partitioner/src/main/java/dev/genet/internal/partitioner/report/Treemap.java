package dev.genet.internal.partitioner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;

/** Draws libraries and their packages as boxes whose areas are their numbers of methods. */
final class Treemap {
  private static final Box WHOLE = new Box(0, 0, 100, 75);
  private static final int GOLDEN_ANGLE = 137;

  private record Box(double left, double top, double width, double height) {
    String style() {
      double scale = 100 / WHOLE.height;
      return "left:"
          + rounded(left)
          + "%;top:"
          + rounded(top * scale)
          + "%;width:"
          + rounded(width)
          + "%;height:"
          + rounded(height * scale)
          + "%";
    }

    private static String rounded(double percent) {
      return BigDecimal.valueOf(Math.round(100 * percent), 2).toString();
    }
  }

  private Treemap() {}

  static void draw(Html page, String title, Report report, ToIntFunction<Report.Size> area) {
    page.add("<figure><figcaption>{}</figcaption><div class=treemap>\n", title);
    lay(
        report.libraries(),
        area,
        WHOLE,
        (library, outer) -> {
          List<Report.Size> packages = report.packages().getOrDefault(library.name(), List.of());
          int hue = hueOf(report, library);
          lay(packages, area, outer, (part, box) -> drawPackage(page, library, hue, part, box));
          page.add("<div class=library style=\"{}\"></div>\n", outer.style());
        });
    page.add("</div></figure>\n");
  }

  static void drawLegend(Html page, Report report) {
    page.add("<p class=legend>");
    report.libraries().stream()
        .filter(library -> library.methodsAfter() > 0)
        .forEach(
            library ->
                page.add(
                    "<span style=\"--hue:{}\">{}</span> ", hueOf(report, library), library.name()));
    page.add("</p>\n");
  }

  private static void drawPackage(
      Html page, Report.Size library, int hue, Report.Size part, Box box) {
    String name = part.name().isEmpty() ? "(default package)" : part.name();
    page.add(
        "<a href=\"#find={}\" class={} style=\"{};--hue:{}\" title=\"{} in {}: {} of {} methods kept\">{}</a>\n",
        URLEncoder.encode(part.name() + ".*", UTF_8),
        part.methodsAfter() > 0 ? "kept" : "gone",
        box.style(),
        hue,
        name,
        library.name(),
        Html.number(part.methodsAfter()),
        Html.number(part.methodsBefore()),
        box.width() > 7 && box.height() > 3.5 ? name.substring(name.lastIndexOf('.') + 1) : "");
  }

  private static int hueOf(Report report, Report.Size library) {
    return (210 + GOLDEN_ANGLE * report.libraries().indexOf(library)) % 360;
  }

  private static void lay(
      List<Report.Size> parts,
      ToIntFunction<Report.Size> area,
      Box box,
      BiConsumer<Report.Size, Box> place) {
    split(
        parts.stream()
            .filter(part -> area.applyAsInt(part) > 0)
            .sorted(Comparator.comparingInt(area).reversed())
            .toList(),
        area,
        box,
        place);
  }

  /** Halving across the longer side keeps boxes near square. */
  private static void split(
      List<Report.Size> parts,
      ToIntFunction<Report.Size> area,
      Box box,
      BiConsumer<Report.Size, Box> place) {
    if (parts.size() <= 1) {
      parts.forEach(part -> place.accept(part, box));
      return;
    }
    double total = 0;
    for (Report.Size part : parts) {
      total += area.applyAsInt(part);
    }
    int count = 1;
    double first = area.applyAsInt(parts.get(0));
    while (count < parts.size() - 1
        && first + area.applyAsInt(parts.get(count)) / 2.0 < total / 2) {
      first += area.applyAsInt(parts.get(count++));
    }
    boolean wide = box.width() >= box.height();
    double width = wide ? box.width() * first / total : 0;
    double height = wide ? 0 : box.height() * first / total;
    split(
        parts.subList(0, count),
        area,
        new Box(box.left(), box.top(), wide ? width : box.width(), wide ? box.height() : height),
        place);
    split(
        parts.subList(count, parts.size()),
        area,
        new Box(box.left() + width, box.top() + height, box.width() - width, box.height() - height),
        place);
  }
}
