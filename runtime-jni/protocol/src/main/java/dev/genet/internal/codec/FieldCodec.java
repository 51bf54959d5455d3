package dev.genet.internal.codec;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The fields that an application's class declares, as a part of its node. It makes the checks that
 * the {@link GeneratedCodec} relies on, each once for all fields: of the class, and of the room.
 */
final class FieldCodec {
  final Class<?> type;
  final FieldTable table;
  final int references;

  private final GeneratedCodec code;
  private final int bytes;
  private final byte[] noBytes = {};

  FieldCodec(Class<?> type, GeneratedCodec code) {
    this.type = type;
    this.code = code;
    table = code.table();
    int sum = 0;
    int count = 0;
    for (FieldTable.Slot field : table.fields) {
      sum += field.width;
      count += field.width == 0 ? 1 : 0;
    }
    bytes = sum;
    references = count;
  }

  boolean isEmpty() {
    return bytes + references == 0;
  }

  int[] primitiveWidths() {
    int[] widths = new int[table.fields.size() - references];
    int next = 0;
    for (FieldTable.Slot field : table.fields) {
      if (field.width > 0) {
        widths[next++] = field.width;
      }
    }
    return widths;
  }

  void writePrimitives(Object value, Message out) {
    if (bytes == 0) {
      return;
    }
    if (out.roomInPage() >= bytes) {
      code.writePrimitives(out.pageAt(out.size()), Message.offsetOf(out.size()), type.cast(value));
      out.advance(bytes);
    } else {
      byte[] acrossPages = new byte[bytes];
      code.writePrimitives(acrossPages, 0, type.cast(value));
      out.putBytes(acrossPages, 0, bytes);
    }
  }

  void writeReferences(Object value, NodeWriter out) {
    if (references > 0) {
      code.writeReferences(out, type.cast(value));
    }
    table.fence();
  }

  /** Moves past these fields, leaving the part of the node that belongs to a JDK superclass. */
  Node skip(Node in) {
    in.data.skip(bytes);
    return in.dropLast(references);
  }

  /** Sets the fields, and then is like {@link #skip}. */
  void read(Object target, Node in) {
    read(target, in, null);
  }

  /** Sets the fields that differ, and then is like {@link #skip} on both nodes. */
  void patch(Object target, Node now, Node before) {
    read(target, now, unchanged(now, before));
    before.dropLast(references);
  }

  /** For each field, whether both nodes have one value. It moves only {@code before} past them. */
  boolean[] unchanged(Node now, Node before) {
    int start = now.data.position();
    int end = start + now.data.remaining();
    boolean[] unchanged = new boolean[table.fields.size()];
    for (int field = 0, fromEnd = references; field < unchanged.length; field++) {
      int width = table.fields.get(field).width;
      if (width > 0) {
        unchanged[field] = now.data.getFixed(width) == before.data.getFixed(width);
      } else {
        unchanged[field] =
            now.target(now.references() - fromEnd) == before.target(before.references() - fromEnd);
        fromEnd--;
      }
    }
    now.data.moveTo(start, end);
    return unchanged;
  }

  /** Makes a record of a whole node. */
  Object construct(Node in) {
    if (in.references() != references) {
      throw Refusal.malformed("an object lacks fields");
    }
    int at = offsetIn(in.data);
    byte[] page = take(in.data);
    Object record = code.construct(page, at, in);
    code.compare(page, at, in, record);
    return record;
  }

  private void read(Object target, Node in, boolean @Nullable [] unchanged) {
    int at = offsetIn(in.data);
    byte[] page = take(in.data);
    table.fence();
    code.read(page, at, in, type.cast(target), unchanged);
    table.fence();
    in.dropLast(references);
  }

  /** Where the primitives begin in what {@link #take} will return. */
  private int offsetIn(Cursor data) {
    return bytes > 0 && data.remainingInPage() >= bytes ? data.offset() : 0;
  }

  private byte[] take(Cursor data) {
    if (bytes == 0) {
      return noBytes;
    }
    if (data.remainingInPage() >= bytes) {
      byte[] page = data.page();
      data.skip(bytes);
      return page;
    }
    byte[] acrossPages = new byte[bytes];
    data.getBytes(acrossPages, 0, bytes);
    return acrossPages;
  }
}
