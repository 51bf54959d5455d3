package app;

import com.thoughtworks.xstream.XStream;
import java.util.*;

public class Work {
  static class Line { int cents = 5; }
  static class Bill { String payee = "ann"; List<Line> lines = new ArrayList<>(); }

  public static String run() throws Exception {
    XStream xstream = new XStream();
    xstream.allowTypes(new Class<?>[] {Bill.class, Line.class});
    Bill bill = new Bill();
    bill.lines.add(new Line());
    return xstream.toXML(xstream.fromXML(xstream.toXML(bill)));
  }
}
