package dev.genet.internal.servlet.enclave;

import dev.genet.internal.enclave.Entries;
import dev.genet.internal.servlet.wire.Container;
import dev.genet.internal.servlet.wire.Head;
import dev.genet.internal.servlet.wire.OpenCalls;
import dev.genet.internal.servlet.wire.Output;
import dev.genet.internal.servlet.wire.Setup;
import dev.genet.internal.wire.Secrecy;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Plays the container for one servlet. The host calls it as an entry class. */
public final class ServletDriver {
  private final Servlet servlet;
  private volatile @Nullable Context context;
  private volatile @Nullable OpenCalls calls;

  public ServletDriver(long servletHandle) {
    servlet = (Servlet) Entries.byHandle(servletHandle);
  }

  /** Returns whether the enclave tracks taint. */
  public boolean init(Setup setup, Container container, OpenCalls requests)
      throws IOException, ServletException {
    calls = requests;
    Context shared = Context.of(setup);
    Output unused =
        new Exchange(container)
            .run(
                () -> {
                  servlet.init(new Config(setup, shared));
                  context = shared;
                });
    return Secrecy.isOn();
  }

  /** Returns what is yet to be done to the response. */
  public @Nullable Output service(Head head, @Nullable Container container)
      throws IOException, ServletException {
    Context running = context;
    OpenCalls requests = calls;
    if (running == null || requests == null) {
      throw new IllegalStateException("The servlet has not been initialized, or was destroyed.");
    }

    Holder.release(head.released);
    Exchange exchange =
        container != null ? new Exchange(container) : new Exchange(requests, head.call);
    Response response = new Response(exchange, head.isUnwrapped);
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
