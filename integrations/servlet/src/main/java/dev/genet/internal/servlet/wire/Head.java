package dev.genet.internal.servlet.wire;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the host sends with a request unasked, so that a small one takes a single round trip. */
public final class Head {
  /** The questions that the head answers, in its order. */
  public static final List<Op> FACTS =
      Collections.unmodifiableList(
          Arrays.asList(
              Op.METHOD,
              Op.REQUEST_URI,
              Op.QUERY_STRING,
              Op.PROTOCOL,
              Op.CONTEXT_PATH,
              Op.SERVLET_PATH,
              Op.PATH_INFO,
              Op.DISPATCHER_TYPE,
              Op.REQUEST_TYPE,
              Op.REQUEST_LENGTH,
              Op.REMOTE_ADDRESS));

  public final Row facts;

  /** As {@link Pairs}. Null if a filter wraps the request or response, and may answer anything. */
  public final String @Nullable [] headers;

  /** As {@link Op#PARAMETER_MAP} answers. Null if parsing them early could change something. */
  public final @Nullable Row parameters;

  /** The first bytes, whether they are all, and their encoding. Null if the body is untouched. */
  public final @Nullable Row bodyStart;

  /** The numbers of attribute values that the enclave need no longer keep. */
  public final Row released;

  /** The same for each dispatch of one request. */
  public final int identity;

  public Head(
      Row facts,
      String @Nullable [] headers,
      @Nullable Row parameters,
      @Nullable Row bodyStart,
      Row released,
      int identity) {
    this.facts = facts;
    this.headers = headers;
    this.parameters = parameters;
    this.bodyStart = bodyStart;
    this.released = released;
    this.identity = identity;
  }

  public static Head parse(byte[] untrusted) {
    Row row = Values.readRow(Values.cursorOf(untrusted));
    return new Head(
        row.row(0),
        row.isNull(1) ? null : row.texts(1),
        row.isNull(2) ? null : row.row(2),
        row.isNull(3) ? null : row.row(3),
        row.row(4),
        row.number(5));
  }

  public byte[] toBytes() {
    return Values.toBytes(Row.of(facts, headers, parameters, bodyStart, released, identity));
  }

  public boolean isUnwrapped() {
    return headers != null;
  }
}
