package com.example.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.benchmark.Order;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The floor of a call with an order: code for just these classes, with no sharing and no check. */
final class HandCopy {
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);

  Order of(Order order) {
    buffer.clear();
    write(order);
    buffer.flip();
    return read();
  }

  private void write(Order order) {
    putText(order.customer);
    buffer.putInt(order.lines.size());
    for (Order.Line line : order.lines) {
      BigDecimal price = line.product.price;
      putText(line.product.name);
      buffer.putLong(price.unscaledValue().longValueExact()).putInt(price.scale());
      buffer.putInt(line.count).putInt(line.notes.size());
      for (Map.Entry<String, String> note : line.notes.entrySet()) {
        putText(note.getKey());
        putText(note.getValue());
      }
    }
  }

  private Order read() {
    Order order = new Order();
    order.customer = getText();
    for (int lines = buffer.getInt(); lines > 0; lines--) {
      Order.Product product =
          new Order.Product(getText(), BigDecimal.valueOf(buffer.getLong(), buffer.getInt()));
      Order.Line line = new Order.Line(product, buffer.getInt(), new HashMap<>());
      for (int notes = buffer.getInt(); notes > 0; notes--) {
        line.notes.put(getText(), getText());
      }
      order.lines.add(line);
    }
    return order;
  }

  private void putText(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    buffer.putInt(bytes.length).put(bytes);
  }

  private String getText() {
    int length = buffer.getInt();
    int start = buffer.position();
    buffer.position(start + length);
    return new String(buffer.array(), start, length, UTF_8);
  }
}
