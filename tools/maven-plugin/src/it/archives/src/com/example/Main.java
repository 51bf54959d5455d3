package com.example;

import com.example.vault.Vault;

public class Main {
  public static void main(String[] arguments) {
    System.out.println(new Vault().open("keys/alice.pem"));
    System.out.println("enclaves: " + ProcessHandle.current().children().count());
  }
}
