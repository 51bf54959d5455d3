package dev.genet.internal.servlet.host;

import dev.genet.internal.host.Adapted;
import dev.genet.internal.host.Feed;
import dev.genet.internal.servlet.wire.Failures;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import dev.genet.internal.servlet.wire.Values;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The host's side of one call of a servlet: performs the enclave's operations, in order. */
final class ServletCall implements Feed {
  private final Servlet proxy;
  private final ServletContext context;
  private final @Nullable HttpServletRequest request;
  private final @Nullable HttpServletResponse response;
  private final Inputs inputs;
  private final Outputs outputs = new Outputs();
  private final EarlyParameters earlyParameters = new EarlyParameters();
  private final State state;

  private Row outcome = Row.of();

  /** The last failure that the enclave was told of. */
  private @Nullable Exception reported;

  /** A failure that the servlet has yet to hear of. If it never does, the container does. */
  private @Nullable Exception unreported;

  /** For init and destroy. */
  ServletCall(Servlet proxy, ServletConfig config) {
    this(proxy, config, null, null);
  }

  ServletCall(
      Servlet proxy,
      ServletConfig config,
      @Nullable HttpServletRequest request,
      @Nullable HttpServletResponse response) {
    this.proxy = proxy;
    this.context = config.getServletContext();
    this.request = request;
    this.response = response;
    inputs = new Inputs(context, request);
    state = new State(context, request);
  }

  byte[] head() throws IOException, ServletException {
    return Heads.of(request(), response(), inputs, earlyParameters).toBytes();
  }

  /** Serves a call of the driver, and then the last batch, which is the call's result. */
  void run(Callable<byte[]> call) throws IOException, ServletException {
    try {
      take(Values.cursorOf(Adapted.feeding(this, call)));
      catchUp();
    } catch (IOException | ServletException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new ServletException(e);
    } finally {
      state.releaseRequestAttributes();
      inputs.closeFiles();
    }
  }

  @Override
  public void take(Cursor batch) {
    while (batch.remaining() > 0) {
      Op op = Op.read(batch);
      boolean awaited = batch.getBoolean();
      Row arguments = Values.readRow(batch);
      if (awaited) {
        answer(op, arguments);
      } else if (op == Op.RETHROW) {
        unreported =
            arguments.size() == 0
                ? reported
                : new ServletException(arguments.optionalText(0), reported);
      } else if (unreported == null || op.target != Op.Target.OUTPUT) {
        performUnawaited(op, arguments);
      }
    }
  }

  @Override
  public Message next() {
    return Values.write(Values.newMessage(), outcome);
  }

  private void answer(Op op, Row arguments) {
    try {
      if (op == Op.CATCH_UP || op.target == Op.Target.OUTPUT) {
        catchUp();
      }
      outcome = Row.of(perform(op, arguments));
    } catch (Exception e) {
      reported = e;
      outcome = Failures.toRow(e);
    }
  }

  private void performUnawaited(Op op, Row arguments) {
    try {
      Object unused = perform(op, arguments);
    } catch (IOException | ServletException | RuntimeException e) {
      if (unreported == null) {
        unreported = e;
      }
    }
  }

  private void catchUp() throws Exception {
    Exception failure = unreported;
    unreported = null;
    if (failure != null) {
      throw failure;
    }
  }

  private @Nullable Object perform(Op op, Row arguments) throws IOException, ServletException {
    switch (op.target) {
      case REQUEST:
        if (op == Op.PARAMETER_MAP) {
          earlyParameters.throwAnyFailure();
        }
        return RequestOps.perform(op, arguments, request(), response());
      case INPUT:
        return inputs.perform(op, arguments);
      case RESPONSE:
        return ResponseOps.perform(op, arguments, response());
      case OUTPUT:
        return outputs.perform(op, arguments, response());
      case STATE:
        return state.perform(op, arguments);
      case CONTEXT:
        return ContextOps.perform(op, arguments, context);
      default:
        return op == Op.ALLOWED_METHODS ? AllowedMethods.of(proxy, request(), response()) : null;
    }
  }

  private HttpServletRequest request() {
    return Objects.requireNonNull(request);
  }

  private HttpServletResponse response() {
    return Objects.requireNonNull(response);
  }
}
