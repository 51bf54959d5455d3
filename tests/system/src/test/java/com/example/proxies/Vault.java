package com.example.proxies;

import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** An entry class with every kind of member. */
@Audited.Note("class")
public class Vault extends Store<String> implements Audited, Comparable<Vault>, Iterable<String> {
  public static final int LIMIT = 7;
  private static int made;

  private final String combination = "combination 1234";
  private final Drawer drawer = new Drawer();
  private long balance;

  /** An inner entry class. */
  public final class Drawer {
    Vault owner() {
      balance++;
      return Vault.this;
    }
  }

  /** Runs on the host, and uses a private constructor. */
  static final class Builder {
    Vault build() {
      return new Vault(99L, "built");
    }
  }

  public Vault() {
    this(0L, "empty");
  }

  public Vault(@Audited.Note("parameter") List<Vault> register) {
    this();
    register.add(this);
  }

  private Vault(long balance, String label) {
    super(label);
    this.balance = balance;
    count();
  }

  private static void count() {
    made++;
  }

  public static int made() {
    return made;
  }

  @Audited.Note("method")
  public synchronized Vault deposit(long amount) throws IOException {
    balance += amount;
    return this;
  }

  public String deposit(int a, double b, char c, boolean d, byte e, short f, float g) {
    return "" + a + b + c + d + e + f + g;
  }

  public String deposit(String... notes) {
    return String.join("+", notes) + neverCalledFromOutside();
  }

  private int neverCalledFromOutside() {
    return combination.length();
  }

  public Drawer drawer() {
    return drawer;
  }

  public static <V extends Vault> Map<String, V> richest(List<V> vaults) {
    return Map.of("richest", Collections.max(vaults));
  }

  @Override
  public long balance() {
    return balance;
  }

  @Override
  public int compareTo(Vault other) {
    return Long.compare(balance, other.balance);
  }

  @Override
  public Iterator<String> iterator() {
    return new Cursor(all());
  }

  @Override
  public String toString() {
    return "vault of " + balance;
  }

  private static final class Cursor implements Iterator<String> {
    private final List<String> items;
    private int next;

    Cursor(List<String> items) {
      this.items = items;
    }

    @Override
    public boolean hasNext() {
      return next < items.size();
    }

    @Override
    public String next() {
      return items.get(next++);
    }
  }
}
