package dev.genet.internal.servlet.enclave;

import dev.genet.internal.enclave.Entries;
import dev.genet.internal.servlet.wire.Container;
import dev.genet.internal.servlet.wire.Head;
import dev.genet.internal.servlet.wire.Output;
import dev.genet.internal.servlet.wire.Setup;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Plays the container for one servlet. The host calls it as an entry class. */
public final class ServletDriver {
  private final Servlet servlet;
  private volatile @Nullable Context context;

  public ServletDriver(long servletHandle) {
    servlet = (Servlet) Entries.byHandle(servletHandle);
  }

  public void init(Setup setup, Container container) throws IOException, ServletException {
    Context shared = Context.of(setup);
    Output unused =
        new Exchange(container)
            .run(
                () -> {
                  servlet.init(new Config(setup, shared));
                  context = shared;
                });
  }

  /** Returns what is yet to be done to the response. */
  public @Nullable Output service(Head head, Container container)
      throws IOException, ServletException {
    Context running = context;
    if (running == null) {
      throw new IllegalStateException("The servlet has not been initialized, or was destroyed.");
    }

    Holder.release(head.released);
    Exchange exchange = new Exchange(container);
    Response response = new Response(exchange, head.isUnwrapped());
    return exchange.run(
        () -> {
          servlet.service(new Request(exchange, head, running), response);
          response.sendTrailers();
        });
  }

  public void destroy(Container container) throws IOException, ServletException {
    context = null;
    Output unused = new Exchange(container).run(servlet::destroy);
  }

  public @Nullable String describe() {
    return servlet.getServletInfo();
  }
}
