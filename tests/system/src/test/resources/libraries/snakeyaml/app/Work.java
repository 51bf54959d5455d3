package app;

import java.util.List;
import org.yaml.snakeyaml.Yaml;

public class Work {
  public static class Limit { public int most; }
  public static class Policy {
    private String name;
    private List<Limit> rules;
    public String getName() { return name; }
    public void setName(String name) { this.name = name; }
    public List<Limit> getRules() { return rules; }
    public void setRules(List<Limit> rules) { this.rules = rules; }
  }

  public static String run() throws Exception {
    Policy policy = new Yaml().loadAs("name: strict\nrules:\n- {most: 5}\n", Policy.class);
    return new Yaml().dumpAsMap(policy) + new Yaml().load("a: [1, true, 2.5]");
  }
}
