package com.example.freemarker;

import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Renders a FreeMarker template over a bean. */
public final class Main {
  private Main() {}

  public static final class Patient {
    public String getName() {
      return "Ada";
    }
  }

  static final class Job {
    String render(String template, Map<String, Object> data) throws IOException, TemplateException {
      Map<String, Object> model = new HashMap<>(data);
      model.put("patient", new Patient());
      StringWriter out = new StringWriter();
      new Template("t", template, new Configuration(Configuration.VERSION_2_3_32))
          .process(model, out);
      return out.toString();
    }
  }

  public static void main(String[] arguments) throws IOException, TemplateException {
    System.out.println(
        new Job()
            .render(
                "${patient.name?upper_case}: <#list doses as d>${d * 2}<#sep>, </#list>",
                Map.of("doses", List.of(1, 25))));
  }
}
