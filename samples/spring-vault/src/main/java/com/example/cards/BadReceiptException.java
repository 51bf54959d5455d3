package com.example.cards;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

public class BadReceiptException extends ResponseStatusException {
  private static final long serialVersionUID = 1L;

  BadReceiptException(String reason) {
    super(HttpStatus.UNAUTHORIZED, reason);
  }
}
