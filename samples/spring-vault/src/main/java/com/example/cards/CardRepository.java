package com.example.cards;

import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;

/** Stays on the host, and sees only ciphertext. */
@Repository
public class CardRepository {
  private final JdbcTemplate database;

  public CardRepository(JdbcTemplate database) {
    this.database = database;
  }

  public void insert(String token, byte[] sealed) {
    database.update("insert into card (token, sealed) values (?, ?)", token, sealed);
  }

  public void assign(String token, String merchant) {
    database.update("update card set merchant = ? where token = ?", merchant, token);
  }

  public Optional<byte[]> find(String token) {
    return database
        .queryForList("select sealed from card where token = ?", byte[].class, token)
        .stream()
        .findAny();
  }

  public int count() {
    return database.queryForList("select token from card").size();
  }
}
