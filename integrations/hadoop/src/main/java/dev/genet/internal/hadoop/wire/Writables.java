package dev.genet.internal.hadoop.wire;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;

/** Makes {@link Writable}s by the names of their classes, and nothing else by any name. */
public final class Writables {
  private final Configuration settings;
  private final Map<String, Constructor<? extends Writable>> constructors = new HashMap<>();

  public Writables(Configuration settings) {
    this.settings = settings;
  }

  public Writable make(String untrustedName) throws IOException {
    if (untrustedName.equals(NullWritable.class.getName())) {
      return NullWritable.get();
    }
    try {
      Writable value = constructorOf(untrustedName).newInstance();
      if (value instanceof Configurable) {
        ((Configurable) value).setConf(settings);
      }
      return value;
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new IOException(
          untrustedName + " is no Writable with a constructor without parameters. [GEN704]", e);
    }
  }

  private Constructor<? extends Writable> constructorOf(String name)
      throws ReflectiveOperationException {
    Constructor<? extends Writable> constructor = constructors.get(name);
    if (constructor == null) {
      constructor =
          Class.forName(name, false, settings.getClassLoader())
              .asSubclass(Writable.class)
              .getDeclaredConstructor();
      constructor.setAccessible(true);
      constructors.put(name, constructor);
    }
    return constructor;
  }
}
