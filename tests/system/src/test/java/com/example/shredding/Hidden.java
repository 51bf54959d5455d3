package com.example.shredding;

import java.util.Arrays;

/** Lookups by names that come from the host, whose failures are swallowed as libraries do. */
@SuppressWarnings("unused")
public final class Hidden {
  private Hidden() {}

  public static final class Plugin {
    @Override
    public String toString() {
      return "plugin";
    }
  }

  public static final class Bean {
    int used;
    int spare;

    public String unused() {
      return "only in shredded code";
    }
  }

  public static final class OnlyNamed {
    static {
      System.out.println("initialized");
    }

    private OnlyNamed() {}
  }

  static String load(String kind, String name) {
    Bean bean = new Bean();
    try {
      // The build cannot follow a name through this.
      Class<?> disguised =
          Class.forName(new StringBuilder(Bean.class.getName()).reverse().reverse().toString());
      return bean.used
          + switch (kind) {
            case "class" -> Class.forName(name).getConstructor().newInstance().toString();
            case "method" -> (String) disguised.getMethod(name).invoke(bean);
            case "fields" -> Arrays.toString(disguised.getDeclaredFields());
            case "initializer" -> String.valueOf(Class.forName(name) == OnlyNamed.class);
            default -> String.valueOf(Hidden.class.getResource(name) != null);
          };
    } catch (ReflectiveOperationException | LinkageError swallowed) {
      return "fell back";
    }
  }
}
