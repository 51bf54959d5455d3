package com.example;

public final class Wallet {
  public String describe() {
    return org.apache.commons.io.FileUtils.byteCountToDisplaySize(2048);
  }

  public long process() {
    return ProcessHandle.current().pid();
  }
}
