package com.example.proxies;

/** An entry class that extends another. */
final class Savings extends Vault {
  @Override
  public long balance() {
    return super.balance() + 1000;
  }
}
