package com.example.cards;

import com.nimbusds.jose.JOSEException;
import jakarta.validation.ConstraintViolationException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.MDC;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class CardController {
  private final CardVault vault;
  private final CardRepository cards;
  private final AtomicLong requests = new AtomicLong();

  public CardController(CardVault vault, CardRepository cards) {
    this.vault = vault;
    this.cards = cards;
  }

  @PostMapping("/merchants/{merchant}/cards")
  Token store(@PathVariable String merchant, @RequestBody Card card)
      throws IOException, GeneralSecurityException, JOSEException {
    MDC.put("request", "request " + requests.incrementAndGet());
    try {
      return vault.store(merchant, card);
    } finally {
      MDC.remove("request");
    }
  }

  @PostMapping("/redeem")
  Card redeem(@RequestBody String receipt)
      throws IOException, GeneralSecurityException, JOSEException {
    return vault.redeem(receipt);
  }

  @PostMapping("/keys/rotate")
  int rotate() throws IOException, GeneralSecurityException {
    return vault.rotate();
  }

  @GetMapping("/keys")
  Map<String, Object> publicKeys() {
    return vault.publicKeys().toJSONObject();
  }

  @GetMapping("/cards/count")
  int count() {
    return cards.count();
  }

  @ExceptionHandler({ConstraintViolationException.class, DataIntegrityViolationException.class})
  ProblemDetail refuse(RuntimeException cause) {
    return ProblemDetail.forStatusAndDetail(
        HttpStatus.BAD_REQUEST, cause.getClass().getSimpleName());
  }
}
