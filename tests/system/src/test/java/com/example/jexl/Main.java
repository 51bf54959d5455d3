package com.example.jexl;

import org.apache.commons.jexl3.JexlBuilder;
import org.apache.commons.jexl3.MapContext;
import org.apache.commons.jexl3.introspection.JexlPermissions;

/** Evaluates JEXL scripts, which call methods by reflection. */
public final class Main {
  private Main() {}

  public static final class Rates {
    public double tax(double amount) {
      return amount / 4;
    }
  }

  static final class Job {
    String evaluate(String script) {
      MapContext context = new MapContext();
      context.set("rates", new Rates());
      return String.valueOf(
          new JexlBuilder()
              .permissions(JexlPermissions.UNRESTRICTED)
              .create()
              .createScript(script)
              .execute(context));
    }
  }

  public static void main(String[] arguments) {
    System.out.println(
        new Job()
            .evaluate(
                "var sum = 0; for (var n : [1, 2, 3]) { sum += n; } rates.tax(sum) + ' ' + 'abc'.toUpperCase()"));
  }
}
