package com.example.hostile;

import com.example.hostile.Till.Slip;
import com.example.hostile.Till.Teller;
import dev.genet.InputRejectedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Callbacks that the build never sees. Prints each refusal, and then the till. */
final class ChangedTellers {
  private ChangedTellers() {}

  static void tryEach() {
    Till till = new Till();
    for (Teller teller :
        List.<Teller>of(
            (slip, same) -> List.of(1),
            (slip, same) -> lowerAmount(slip),
            (slip, same) -> forgeHistory(slip),
            (slip, same) -> {
              same.pay(100, (other, again) -> "twice");
              return "once";
            })) {
      try {
        till.pay(100, teller);
      } catch (InputRejectedException refused) {
        System.out.println(refused.getMessage());
      }
    }
    System.out.println(till.state());
  }

  private static String lowerAmount(Slip slip) {
    try {
      Field amount = Slip.class.getDeclaredField("amount");
      amount.setAccessible(true);
      amount.setInt(slip, -1000);
      return "lowered";
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("amount", e);
    }
  }

  /** Serialization shows what a view wraps. */
  private static String forgeHistory(Slip slip) {
    try (ObjectOutputStream out =
        new ObjectOutputStream(new ByteArrayOutputStream()) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object part) {
            if (part instanceof ArrayList<?> behind) {
              behind.clear();
            }
            return part;
          }
        }) {
      out.writeObject(slip.history);
      return "forged";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
