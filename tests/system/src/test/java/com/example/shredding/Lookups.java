package com.example.shredding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.security.MessageDigest;
import java.security.MessageDigestSpi;
import java.security.Provider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.stream.IntStream;

/** Lookups by constant names. */
@SuppressWarnings("unused")
public final class Lookups {
  private static final String PREFIX = Lookups.class.getName() + "$";

  private Lookups() {}

  public interface Greeter {
    String greet();

    default String twice() {
      return greet() + greet();
    }
  }

  public static final class English implements Greeter {
    @Override
    public String greet() {
      return "hello";
    }
  }

  public static final class French implements Greeter {
    @Override
    public String greet() {
      return "salut";
    }
  }

  public static final class Reflected {
    volatile int viaUpdater;
    volatile long viaVarHandle;

    public String viaMethod() {
      return "method";
    }

    static String viaHandle() {
      return "handle";
    }
  }

  public static final class Checksum extends MessageDigestSpi {
    private byte sum;

    @Override
    protected void engineUpdate(byte input) {
      sum += input;
    }

    @Override
    protected void engineUpdate(byte[] input, int offset, int length) {
      IntStream.range(offset, offset + length).forEach(i -> engineUpdate(input[i]));
    }

    @Override
    protected byte[] engineDigest() {
      return new byte[] {sum};
    }

    @Override
    protected void engineReset() {
      sum = 0;
    }
  }

  static final class Checksums extends Provider {
    Checksums() {
      super("Checksums", "1", "");
      put("MessageDigest.SUM", PREFIX + "Checksum");
    }
  }

  static List<Object> run() throws Exception {
    InvocationHandler handler =
        (proxy, method, arguments) ->
            method.isDefault() ? InvocationHandler.invokeDefault(proxy, method) : "proxied";
    Greeter proxy =
        (Greeter)
            Proxy.newProxyInstance(
                Lookups.class.getClassLoader(), new Class<?>[] {Greeter.class}, handler);
    List<Object> found = new ArrayList<>(reflect("Reflected"));
    Collections.addAll(
        found,
        proxy.twice(),
        ServiceLoader.load(Greeter.class).stream().map(provider -> provider.get().greet()).toList(),
        MessageDigest.getInstance("SUM", new Checksums()).digest(new byte[] {1, 2})[0],
        new String(Lookups.class.getResourceAsStream("beside.txt").readAllBytes(), UTF_8),
        ResourceBundle.getBundle("texts", Locale.GERMANY).getString("hello"));
    for (URL copy :
        Collections.list(Lookups.class.getClassLoader().getResources("everywhere.txt"))) {
      found.add(new String(copy.openStream().readAllBytes(), UTF_8));
    }
    return found;
  }

  private static List<Object> reflect(String simpleName) throws Exception {
    Class<?> type = Class.forName(PREFIX + simpleName);
    Reflected made = (Reflected) type.getConstructor().newInstance();
    return List.of(
        type.getMethod("viaMethod").invoke(made),
        AtomicIntegerFieldUpdater.newUpdater(Reflected.class, "viaUpdater").incrementAndGet(made),
        MethodHandles.lookup().findVarHandle(type, "viaVarHandle", long.class).getAndAdd(made, 1L),
        MethodHandles.lookup()
            .findStatic(type, "viaHandle", MethodType.methodType(String.class))
            .type());
  }
}
