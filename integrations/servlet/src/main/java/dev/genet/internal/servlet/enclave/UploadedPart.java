package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Pairs;
import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A part of a multipart request, which the container has parsed and stored. */
final class UploadedPart implements Part {
  private final Exchange exchange;
  private final int number;
  private final Row description;

  UploadedPart(Exchange exchange, int number, Row description) {
    this.exchange = exchange;
    this.number = number;
    this.description = description;
  }

  @Override
  public @Nullable String getName() {
    return description.optionalText(0);
  }

  @Override
  public @Nullable String getContentType() {
    return description.optionalText(1);
  }

  @Override
  public @Nullable String getSubmittedFileName() {
    return description.optionalText(2);
  }

  @Override
  public long getSize() {
    return description.longNumber(3);
  }

  @Override
  public @Nullable String getHeader(String name) {
    return headers().firstIgnoringCase(name);
  }

  @Override
  public Collection<String> getHeaders(String name) {
    return headers().allIgnoringCase(name);
  }

  @Override
  public Collection<String> getHeaderNames() {
    return headers().toMap().keySet();
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return new HostStream(exchange, exchange.askOrFail(Op.OPEN_PART, number).number(0));
  }

  @Override
  public void write(String fileName) throws IOException {
    exchange.askOrFail(Op.SAVE_PART, number, fileName);
  }

  @Override
  public void delete() throws IOException {
    exchange.askOrFail(Op.DELETE_PART, number);
  }

  private Pairs headers() {
    return new Pairs(description.texts(4));
  }
}
