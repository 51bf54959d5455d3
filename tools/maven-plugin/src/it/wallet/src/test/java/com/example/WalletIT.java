package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import org.junit.jupiter.api.Test;

class WalletIT {
  @Test
  void runsWithItsDependencyInAnotherProcess() {
    Wallet wallet = new Wallet();
    assertEquals("2 KB", wallet.describe());
    assertNotEquals(ProcessHandle.current().pid(), wallet.process());
  }
}
