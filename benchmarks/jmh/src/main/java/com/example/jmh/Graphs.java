package com.example.jmh;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import com.example.benchmark.Order;
import dev.genet.internal.codec.Marshaller;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.apache.fory.Fory;
import org.apache.fory.logging.LoggerFactory;
import org.apache.fory.memory.MemoryBuffer;
import org.nustaq.serialization.simpleapi.DefaultCoder;
import org.objenesis.strategy.StdInstantiatorStrategy;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Encodes and decodes an order. Each library has the classes registered, keeps shared objects as
 * Genet does, and reuses its buffer.
 */
@State(Scope.Thread)
public class Graphs {
  private static final List<Class<?>> OWN =
      List.of(Order.class, Order.Line.class, Order.Product.class);
  private static final int BUFFER = 1 << 16;

  @Param({"genet", "unchecked", "fst", "kryo", "fory"})
  public String codec = "";

  @Param({"3", "100"})
  public int lines;

  private Order order = new Order();
  private Function<Order, Object> copier = same -> same;

  @Setup
  public void prepare() throws IOException {
    order = Order.of(lines);
    String enclaveJar = System.getProperty("enclave") + "/enclave.jar";
    copier =
        switch (codec) {
          case "genet" -> new Marshaller(enclaveJar)::copy;
          case "unchecked" -> new Marshaller(enclaveJar)::copyUnchecked;
          case "fst" -> fst();
          case "kryo" -> kryo();
          default -> fory();
        };
    Order.Line last = order.lines.get(lines - 1);
    Order.Line copied = ((Order) copy()).lines.get(lines - 1);
    if (copied == last
        || !copied.notes.equals(last.notes)
        || copied.product.price.compareTo(last.product.price) != 0) {
      throw new IllegalStateException(codec + " made no true copy");
    }
  }

  @Benchmark
  public Object copy() {
    return copier.apply(order);
  }

  private static Function<Order, Object> fst() {
    DefaultCoder coder = new DefaultCoder(true, OWN.toArray(Class<?>[]::new));
    byte[] buffer = new byte[BUFFER];
    return order -> coder.toObject(buffer, 0, coder.toByteArray(order, buffer, 0, BUFFER));
  }

  private static Function<Order, Object> kryo() {
    Kryo kryo = new Kryo();
    kryo.setReferences(true);
    kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    OWN.forEach(kryo::register);
    List.of(ArrayList.class, HashMap.class, BigDecimal.class).forEach(kryo::register);
    Output output = new Output(BUFFER);
    Input input = new Input();
    return order -> {
      output.reset();
      kryo.writeObject(output, order);
      input.setBuffer(output.getBuffer(), 0, output.position());
      return kryo.readObject(input, Order.class);
    };
  }

  private static Function<Order, Object> fory() {
    LoggerFactory.disableLogging();
    Fory fory = Fory.builder().withXlang(false).withCompatible(false).withRefTracking(true).build();
    OWN.forEach(fory::register);
    MemoryBuffer buffer = MemoryBuffer.newHeapBuffer(BUFFER);
    return order -> {
      buffer.readerIndex(0);
      buffer.writerIndex(0);
      return fory.deserialize(fory.serialize(buffer, order));
    };
  }
}
