package app;

import com.opencsv.bean.*;
import java.io.*;
import java.util.List;

public class Work {
  public static class Pay { @CsvBindByName private String payee; @CsvBindByName private int cents; }

  public static String run() throws Exception {
    List<Pay> rows = new CsvToBeanBuilder<Pay>(new StringReader("payee,cents\nann,5\n")).withType(Pay.class).build().parse();
    var csv = new StringWriter();
    new StatefulBeanToCsvBuilder<Pay>(csv).build().write(rows);
    return csv.toString();
  }
}
