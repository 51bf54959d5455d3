package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.enclave.ServletDriver;
import dev.genet.internal.servlet.wire.Container;
import dev.genet.internal.servlet.wire.Head;
import dev.genet.internal.servlet.wire.Output;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The host's side of one call of a servlet. It hands each of the enclave's calls to the part that
 * answers it.
 */
final class ServletCall {
  private final Inputs inputs;
  private final State state;
  private final ContextCalls context;
  private final EarlyParameters earlyParameters = new EarlyParameters();
  private final Failures failures = new Failures();
  private final Line line = new Line(this);
  private @Nullable RequestCalls request;
  private @Nullable ResponseCalls response;
  private @Nullable Outputs outputs;

  /** It ends the call, whatever the servlet catches. */
  private @Nullable Error fatal;

  /** A call of the driver that has no response. */
  interface Event {
    void call(Container container) throws IOException, ServletException;
  }

  private interface Entry {
    @Nullable Output call() throws IOException, ServletException;
  }

  private ServletCall(ServletConfig config, @Nullable HttpServletRequest request) {
    inputs = new Inputs(config.getServletContext(), request);
    state = new State(config.getServletContext(), request);
    context = new ContextCalls(config.getServletContext());
  }

  /** For init and destroy. */
  static void withoutRequest(ServletConfig config, Event event)
      throws IOException, ServletException {
    ServletCall call = new ServletCall(config, null);
    call.run(
        () -> {
          event.call(call.container());
          return null;
        });
  }

  static void serve(
      Servlet proxy,
      ServletDriver driver,
      ServedCalls calls,
      ServletConfig config,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException, ServletException {
    ServletCall call = new ServletCall(config, request);
    call.request = new RequestCalls(proxy, request, response, call.earlyParameters, calls.needs);
    call.response = new ResponseCalls(response);
    call.outputs = new Outputs(response);
    long number = calls.open(call);
    try {
      Head head =
          Heads.of(number, request, response, calls.needs, call.inputs, call.earlyParameters);
      call.run(() -> driver.service(head, calls.needs.container ? call.container() : null));
    } finally {
      calls.close(number);
      if (calls.needs.container != call.line.wasUsed) {
        calls.needs.container = call.line.wasUsed;
      }
    }
  }

  Container container() {
    return (Container)
        Proxy.newProxyInstance(
            Container.class.getClassLoader(), new Class<?>[] {Container.class}, line);
  }

  static IllegalStateException ended() {
    return new IllegalStateException("The call that this object belongs to has ended. [GEN721]");
  }

  private void run(Entry entry) throws IOException, ServletException {
    try {
      Output last;
      try {
        last = entry.call();
      } catch (IOException | ServletException | RuntimeException e) {
        line.close();
        rethrow(fatal != null ? fatal : failures.restore(e));
        return;
      } finally {
        line.close();
      }
      if (fatal != null) {
        throw fatal;
      } else if (outputs != null && last != null) {
        outputs.writeOrFail(last);
      } else if (outputs != null) {
        outputs.catchUp();
      }
    } finally {
      state.releaseRequestAttributes();
      inputs.closeFiles();
    }
  }

  private static void rethrow(Throwable thrown) throws IOException, ServletException {
    if (thrown instanceof IOException) {
      throw (IOException) thrown;
    } else if (thrown instanceof RuntimeException) {
      throw (RuntimeException) thrown;
    } else if (thrown instanceof Error) {
      throw (Error) thrown;
    }
    throw thrown instanceof ServletException
        ? (ServletException) thrown
        : new ServletException(thrown);
  }

  private @Nullable Object answer(Method method, Object[] arguments) throws Exception {
    try {
      return method.invoke(partFor(method.getDeclaringClass()), arguments);
    } catch (InvocationTargetException e) {
      Throwable failure = Objects.requireNonNull(e.getCause());
      if (failure instanceof Error && fatal == null) {
        fatal = (Error) failure;
      }
      throw failures.report(failure);
    }
  }

  private Object partFor(Class<?> api) {
    for (Object part :
        new @Nullable Object[] {outputs, response, request, inputs, state, context}) {
      if (part != null && api.isInstance(part)) {
        return part;
      }
    }
    throw new IllegalStateException("There is no request during init and destroy. [GEN721]");
  }

  /**
   * Serves one thread at a time. The enclave's stub outlives the call, and must not keep the
   * request alive.
   */
  private static final class Line implements InvocationHandler {
    boolean wasUsed;
    private @Nullable ServletCall call;

    Line(ServletCall call) {
      this.call = call;
    }

    @Override
    public synchronized @Nullable Object invoke(Object self, Method method, Object[] arguments)
        throws Exception {
      if (method.getDeclaringClass() == Object.class) {
        return method.getName().equals("equals")
            ? (Object) (self == arguments[0])
            : method.invoke(this);
      } else if (call == null) {
        throw ended();
      }
      wasUsed = true;
      return call.answer(method, arguments);
    }

    synchronized void close() {
      call = null;
    }
  }
}
