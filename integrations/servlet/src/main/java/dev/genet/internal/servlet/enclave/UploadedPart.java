package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Pairs;
import dev.genet.internal.servlet.wire.PartFacts;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A part of a multipart request, which the container has parsed and stored. */
final class UploadedPart implements Part {
  private final Exchange exchange;
  private final int number;
  private final PartFacts description;

  UploadedPart(Exchange exchange, int number, PartFacts description) {
    this.exchange = exchange;
    this.number = number;
    this.description = description;
  }

  @Override
  public @Nullable String getName() {
    return description.name;
  }

  @Override
  public @Nullable String getContentType() {
    return description.type;
  }

  @Override
  public @Nullable String getSubmittedFileName() {
    return description.fileName;
  }

  @Override
  public long getSize() {
    return description.size;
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
    return new HostStream(exchange, exchange.host().openPart(number));
  }

  @Override
  public void write(String fileName) throws IOException {
    exchange.host().savePart(number, fileName);
  }

  @Override
  public void delete() throws IOException {
    exchange.host().deletePart(number);
  }

  private Pairs headers() {
    return new Pairs(description.headers);
  }
}
