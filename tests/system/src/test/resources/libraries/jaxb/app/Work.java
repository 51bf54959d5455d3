package app;

import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.annotation.*;
import java.io.*;
import java.util.List;

public class Work {
  public static class Line { @XmlValue int cents; }
  @XmlRootElement
  public static class Bill { @XmlAttribute long id; @XmlElement(name = "line") List<Line> lines; }

  public static String run() throws Exception {
    JAXBContext context = JAXBContext.newInstance(Bill.class);
    Object bill = context.createUnmarshaller().unmarshal(new StringReader("<bill id='7'><line>5</line></bill>"));
    var xml = new StringWriter();
    context.createMarshaller().marshal(bill, xml);
    return xml.toString();
  }
}
