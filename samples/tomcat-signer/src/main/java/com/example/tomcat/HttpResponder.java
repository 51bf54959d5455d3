package com.example.tomcat;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Base64;

/** The entry class: an ordinary servlet, which never gives away the private half of its key. */
@WebServlet(urlPatterns = "/sign", loadOnStartup = 1)
public final class HttpResponder extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private final transient KeyPair keys;

  public HttpResponder() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    keys = generator.generateKeyPair();
  }

  /** Answers with the public key. */
  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    answer(response, keys.getPublic().getEncoded());
  }

  /** Answers with a signature of the request's path, a line feed, and its body. */
  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    try {
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initSign(keys.getPrivate());
      signature.update((request.getRequestURI() + "\n").getBytes(UTF_8));
      InputStream body = request.getInputStream();
      byte[] chunk = new byte[4096];
      for (int count; (count = body.read(chunk)) >= 0; ) {
        signature.update(chunk, 0, count);
      }
      answer(response, signature.sign());
    } catch (GeneralSecurityException e) {
      throw new ServletException(e);
    }
  }

  private static void answer(HttpServletResponse response, byte[] bytes) throws IOException {
    response.setContentType("text/plain");
    response.getWriter().println(Base64.getEncoder().encodeToString(bytes));
  }
}
