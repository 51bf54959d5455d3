package app;

import org.jsoup.Jsoup;
import org.jsoup.safety.Safelist;

public class Work {
  public static String run() throws Exception {
    String page = "<p onclick=x()>Dear <b>Ann</b> &amp; co<script>steal()</script>";
    return Jsoup.clean(page, Safelist.basic()) + Jsoup.parse(page).select("p > b").text();
  }
}
