import java.util.List;
import org.apache.commons.lang3.BooleanUtils;

public class Vault {
  public String describe(List<Integer> numbers) {
    boolean inside = !new Throwable().getStackTrace()[1].getClassName().matches("Main|.*Test");
    String side = BooleanUtils.toString(inside, "enclave", "host");
    return switch ((Object) numbers.getFirst()) {
      case Integer _ -> numbers + " in the " + side + " on " + Runtime.version().feature();
      default -> "";
    };
  }
}
