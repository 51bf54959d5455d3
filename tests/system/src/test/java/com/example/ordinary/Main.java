package com.example.ordinary;

import java.util.List;

/** Runs the one use of the JDK that is named. Each is an entry class in an enclave of its own. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    List<Object> results =
        switch (arguments[0]) {
          case "Crypto.Rsa" -> List.of(new Crypto.Rsa().sign(new byte[] {1}).length);
          case "Crypto.Ciphers" -> List.of(Crypto.Ciphers.run());
          case "Crypto.Signatures" -> List.of(Crypto.Signatures.run());
          case "Crypto.Stores" -> List.of(Crypto.Stores.run());
          case "Crypto.StoreInFolder" -> List.of(Crypto.StoreInFolder.run());
          case "Crypto.Authorities" -> List.of(Crypto.Authorities.run(arguments[1]));
          case "Crypto.Names" -> List.of(Crypto.Names.run(arguments[1]));
          case "Data.Beans" -> List.of(Data.Beans.run());
          case "Text.Plain" -> List.of(Text.Plain.run());
          case "Text.Charsets" -> List.of(Text.Charsets.run());
          case "Text.Locales" -> List.of(Text.Locales.run());
          case "Text.Zones" -> List.of(Text.Zones.run());
          case "Text.Patterns" -> List.of(Text.Patterns.run());
          case "Work.Streams" -> List.of(Work.Streams.run());
          case "Work.Futures" -> List.of(Work.Futures.run());
          case "Work.Numbers" -> List.of(Work.Numbers.run());
          case "Work.Handles" -> List.of(Work.Handles.run());
          case "Work.Proxies" -> List.of(Work.Proxies.run());
          case "Data.Archives" -> List.of(Data.Archives.run());
          case "Data.Images" -> List.of(Data.Images.run());
          case "Data.Xml" -> List.of(Data.Xml.run());
          case "Data.Serial" -> List.of(Data.Serial.run());
          case "Data.Jdbc" -> List.of(Data.Jdbc.run());
          case "Data.Logs" -> List.of(Data.Logs.run());
          case "Plainest.Failures" -> List.of(Plainest.Failures.run());
          case "Plainest.Fetching" -> List.of(Plainest.Fetching.run());
          case "Plainest.One" -> List.of(Plainest.One.run());
          case "nothing" -> List.of(0);
          default -> ByName.useAll(arguments);
        };
    System.out.println(results);
  }
}
