package dev.genet.internal.servlet.wire;

import dev.genet.internal.wire.Refusal;
import org.jspecify.annotations.Nullable;

/** A list of {@link Values}. Reading one that is missing, or of another kind, is a refusal. */
public final class Row {
  private final @Nullable Object[] cells;

  Row(@Nullable Object[] cells) {
    this.cells = cells;
  }

  public static Row of(@Nullable Object... cells) {
    return new Row(cells);
  }

  public int size() {
    return cells.length;
  }

  public @Nullable Object get(int index) {
    if (index >= cells.length) {
      throw Refusal.malformed("a value is missing");
    }
    return cells[index];
  }

  public boolean isNull(int index) {
    return get(index) == null;
  }

  public String text(int index) {
    return as(String.class, index);
  }

  public @Nullable String optionalText(int index) {
    return isNull(index) ? null : text(index);
  }

  public String[] texts(int index) {
    return as(String[].class, index);
  }

  public boolean flag(int index) {
    return as(Boolean.class, index);
  }

  public int number(int index) {
    return as(Integer.class, index);
  }

  public long longNumber(int index) {
    return as(Long.class, index);
  }

  public byte[] bytes(int index) {
    return as(byte[].class, index);
  }

  public Row row(int index) {
    return as(Row.class, index);
  }

  private <T> T as(Class<T> type, int index) {
    Object value = get(index);
    if (value == null || !type.isInstance(value)) {
      throw Refusal.malformed("a value is not a " + type.getName());
    }
    return type.cast(value);
  }
}
