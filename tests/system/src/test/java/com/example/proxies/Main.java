package com.example.proxies;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Prints what entry classes do and look like. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "members" -> members();
      case "handles" -> handles();
      case "reflection" -> reflection();
      default -> supertypes();
    }
  }

  private static void members() throws IOException {
    Vault vault = new Vault();
    vault.put("inherited and final");
    print(
        vault.deposit(5).audit(),
        vault.deposit(1, 2, 'c', true, (byte) 3, (short) 4, 5),
        vault.deposit("a", "b"));
    print(vault.all(), vault.label(), Vault.kind(), new Vault.Builder().build(), Vault.made());
    vault.forEach(Main::print);
  }

  private static void handles() throws IOException {
    List<Vault> register = new ArrayList<>();
    Vault first = new Vault(register);
    Vault.Drawer drawer = first.drawer();
    Vault second = new Vault().deposit(3);
    print(register.get(0) == first, drawer == first.drawer(), first.drawer().owner() == first);
    print(
        Vault.richest(List.of(first, second)).get("richest") == second,
        new TreeSet<>(List.of(second, first)));
    print(
        second.new Drawer().owner(),
        new ArrayList<Object>(List.of(Thread.currentThread(), Shape.square()))
            .indexOf(Shape.square()));
  }

  private static void reflection() throws ReflectiveOperationException {
    Class<?> type = Vault.class;
    print(
        type.toGenericString(),
        type.getGenericSuperclass(),
        type.getGenericInterfaces(),
        type.getAnnotations(),
        type.getField("LIMIT").get(null));
    Stream.of(
            type.getMethod("deposit", long.class),
            type.getMethod("richest", List.class),
            type.getConstructor(List.class))
        .forEach(
            member ->
                print(
                    member.toGenericString().replace("synchronized ", ""),
                    member.getAnnotations(),
                    member.getParameters(),
                    member.getParameterAnnotations()));
    print(
        type.getMethod("deposit", String[].class).isVarArgs(),
        type.getMethod("audit").invoke(type.getConstructor().newInstance()));
  }

  private static void supertypes() {
    Store<Integer> plain = new Store<>("on the host");
    plain.put(1);
    Audited savings = new Savings();
    Dice dice = new Dice();
    print(
        plain.all(),
        savings.audit(),
        Vault.richest(List.of((Savings) savings)),
        Shape.square().corners(),
        dice.roll(),
        dice.nextLong());
  }

  private static void print(Object... values) {
    System.out.println(Arrays.deepToString(values));
  }
}
