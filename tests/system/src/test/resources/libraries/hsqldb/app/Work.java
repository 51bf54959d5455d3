package app;

import java.sql.*;

public class Work {
  public static String run() throws Exception {
    try (Connection db = DriverManager.getConnection("jdbc:hsqldb:mem:bank"); Statement sql = db.createStatement()) {
      sql.execute("create table pay(payee varchar(20), cents int)");
      try (PreparedStatement insert = db.prepareStatement("insert into pay values (?, ?)")) {
        for (int cents = 4; cents < 7; cents++) {
          insert.setString(1, "ann");
          insert.setInt(2, cents);
          insert.executeUpdate();
        }
      }
      ResultSet rows = sql.executeQuery("select upper(payee), sum(cents) from pay group by payee");
      rows.next();
      String found = rows.getString(1) + " " + rows.getLong(2);
      try {
        sql.execute("select * from nowhere");
      } catch (SQLException e) {
        found += " " + e.getMessage();
      }
      sql.execute("drop table pay");
      return found;
    }
  }
}
