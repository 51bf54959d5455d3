package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Address;
import dev.genet.internal.servlet.wire.Head;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Decides what of a request can be read before the servlet asks, without changing its answers. */
final class Heads {
  private static final int SMALL_BODY = 8 * 1024;

  private Heads() {}

  static Head of(
      long call,
      HttpServletRequest request,
      HttpServletResponse response,
      Needs needs,
      Inputs inputs,
      EarlyParameters parameters)
      throws IOException {
    boolean isUnwrapped =
        !(request instanceof ServletRequestWrapper || response instanceof ServletResponseWrapper)
            && request.getDispatcherType() == DispatcherType.REQUEST;
    Head head =
        new Head(call, request, isUnwrapped, identityOf(request), Placeholder.takeReleased());
    head.address = needs.address ? new Address(request) : null;
    head.headers = isUnwrapped && needs.headers ? headersOf(request) : null;
    // The container parses a form's body itself, but only if nobody has opened it.
    if (isUnwrapped && !isForm(head.type)) {
      head.parameters = needs.parameters ? parameters.of(request) : null;
      if (head.length > 0 && head.length <= SMALL_BODY) {
        head.bodyStart = inputs.startBody((int) head.length);
        head.encoding = request.getCharacterEncoding();
      }
    }
    return head;
  }

  private static int identityOf(ServletRequest request) {
    ServletRequest innermost = request;
    while (innermost instanceof ServletRequestWrapper) {
      innermost = ((ServletRequestWrapper) innermost).getRequest();
    }
    return System.identityHashCode(innermost);
  }

  private static boolean isForm(@Nullable String contentType) {
    String type = String.valueOf(contentType).trim().toLowerCase(Locale.ROOT);
    return type.startsWith("application/x-www-form-urlencoded") || type.startsWith("multipart/");
  }

  static String[] headersOf(HttpServletRequest request) {
    List<String> pairs = new ArrayList<>();
    for (String name : Collections.list(request.getHeaderNames())) {
      for (String value : Collections.list(request.getHeaders(name))) {
        pairs.add(name);
        pairs.add(value);
      }
    }
    return pairs.toArray(new String[0]);
  }
}
