package app;

import com.fasterxml.jackson.annotation.*;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

public class Work {
  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes({@JsonSubTypes.Type(value = Card.class, name = "card"), @JsonSubTypes.Type(value = Cash.class, name = "cash")})
  interface Payment {}
  record Card(String pan) implements Payment {}
  static class Cash implements Payment {
    public final BigDecimal sum;
    @JsonCreator Cash(@JsonProperty("sum") BigDecimal sum) { this.sum = sum; }
  }
  public static class Order {
    private LocalDate due;
    private List<Payment> payments;
    public LocalDate getDue() { return due; }
    public void setDue(LocalDate due) { this.due = due; }
    public List<Payment> getPayments() { return payments; }
    public void setPayments(List<Payment> payments) { this.payments = payments; }
  }

  public static String run() throws Exception {
    ObjectMapper json = new ObjectMapper().findAndRegisterModules();
    Order order = json.readValue("""
        {"due":"2030-01-02","payments":[{"kind":"card","pan":"4111"},{"kind":"cash","sum":1.50}]}""", Order.class);
    return json.writeValueAsString(order) + json.readTree("{\"a\":[1]}").at("/a/0");
  }
}
