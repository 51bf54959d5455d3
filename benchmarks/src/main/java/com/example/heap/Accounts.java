package com.example.heap;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;

/** Updates random rows of a table that H2 holds in memory. Arguments: the rows and the updates. */
public final class Accounts {
  private Accounts() {}

  public static void main(String[] arguments) throws SQLException {
    int rows = Integer.parseInt(arguments[0]);
    SplittableRandom random = new SplittableRandom(1);
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
        Statement statement = database.createStatement()) {
      statement.execute("create table account (id bigint primary key, balance bigint, note text)");
      try (PreparedStatement insert =
              database.prepareStatement("insert into account values (?, 0, repeat('n', 200))");
          PreparedStatement update =
              database.prepareStatement("update account set balance = balance + 1 where id = ?")) {
        for (int id = 0; id < rows; id++) {
          insert.setLong(1, id);
          insert.executeUpdate();
        }
        for (int left = Integer.parseInt(arguments[1]); left > 0; left--) {
          update.setLong(1, random.nextInt(rows));
          update.executeUpdate();
        }
      }
    }
  }
}
