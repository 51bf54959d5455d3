package app;

import jakarta.validation.*;
import jakarta.validation.constraints.*;
import java.util.List;

public class Work {
  record Card(@Pattern(regexp = "\\d{13,19}") String pan) {}
  static class Order {
    @NotBlank String payee = "";
    @DecimalMin("1") int cents;
    List<@Valid Card> cards = List.of(new Card("41"));
  }

  public static String run() throws Exception {
    try (ValidatorFactory validators = Validation.buildDefaultValidatorFactory()) {
      return validators.getValidator().validate(new Order()).stream()
          .map(violation -> violation.getPropertyPath() + " " + violation.getMessage()).sorted().toList().toString();
    }
  }
}
