package dev.genet.internal.servlet.enclave;

import dev.genet.internal.enclave.Entries;
import dev.genet.internal.servlet.wire.Head;
import dev.genet.internal.servlet.wire.Setup;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Plays the container for one servlet. The host calls it as an entry class. Each {@code byte[]}
 * result is the last batch of operations for the host to perform.
 */
public final class ServletDriver {
  private final Servlet servlet;
  private volatile @Nullable Context context;

  public ServletDriver(long servletHandle) {
    servlet = (Servlet) Entries.byHandle(servletHandle);
  }

  public byte[] init(byte[] untrustedSetup) throws IOException, ServletException {
    Setup setup = new Setup(untrustedSetup);
    Context shared = Context.of(setup);
    Exchange exchange = new Exchange();
    return exchange.run(
        () -> {
          servlet.init(new Config(setup, shared));
          context = shared;
        });
  }

  public byte[] service(byte[] untrustedHead) throws IOException, ServletException {
    Context running = context;
    if (running == null) {
      throw new IllegalStateException("The servlet has not been initialized, or was destroyed.");
    }
    Head head = Head.parse(untrustedHead);
    Holder.release(head.released);
    Exchange exchange = new Exchange();
    Response response = new Response(exchange, head.isUnwrapped());
    return exchange.run(
        () -> {
          servlet.service(new Request(exchange, head, running), response);
          response.sendTrailers();
        });
  }

  public byte[] destroy() throws IOException, ServletException {
    context = null;
    return new Exchange().run(servlet::destroy);
  }

  public @Nullable String describe() {
    return servlet.getServletInfo();
  }
}
