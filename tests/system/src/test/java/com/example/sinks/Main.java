package com.example.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.InputRejectedException;
import dev.genet.OutputBlockedException;
import dev.genet.ShieldKey;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

public final class Main {
  private interface Attempt {
    void make() throws Exception;
  }

  /** Two of its methods call the vault again. */
  private record Clerk(Vault vault, int filled) implements Vault.Clerk {
    @Override
    public void count(int number) {
      System.out.println("clerk counted: " + number);
    }

    @Override
    public void file(Vault.Account account) {
      System.out.println("clerk filed: " + account.balance);
    }

    @Override
    public void fill(int[] box) {
      vault.spoilBox(1);
      box[filled] = 5;
    }

    @Override
    public void pause() {
      vault.spoilBox(1);
    }
  }

  private Main() {}

  public static void main(String[] arguments) throws Exception {
    ShieldKey key = ShieldKey.generate(Path.of("keys.txt"), "key");
    Vault.status = "open";
    Vault vault = new Vault();
    Vault.Account account = new Vault.Account();
    int[] counts = new int[1];
    show("field", vault::inAField);
    show("key", vault::inAKey);
    show("argument", () -> vault.inAnArgument(account, counts));
    show("unchanged", () -> vault.asItWas(counts));
    System.out.println("arguments: " + account.notes + Arrays.toString(counts));
    show("keep", () -> vault.keep(new byte[] {1}));
    show("kept", vault::kept);
    show("card", () -> vault.looksAt(new Vault.Card()));
    show("callback", () -> vault.callBack(text -> System.out.println("heard: " + text)));
    Vault.Clerk clerk = new Clerk(vault, 0);
    System.out.println("callback primitive: " + vault.tellLength(clerk));
    show("callback field", () -> vault.fileAccount(clerk));
    Vault other = new Vault();
    try {
      other.haveFilled(new Clerk(other, 1));
    } catch (InputRejectedException e) {
      System.out.println("answer over a secret: " + e.getMessage());
    }
    show("callback answer", () -> vault.haveFilled(clerk));
    System.out.println("overwritten: " + vault.inBox(0));
    show("not overwritten", () -> vault.inBox(1));
    show("keep around a nested call", () -> vault.keepAndPause(new byte[] {1}, clerk));
    show("kept around a nested call", vault::inAlias);
    show("static", vault::share);
    System.out.println("status: " + Vault.status);
    vault.resetStatus();
    System.out.println("status afterwards: " + Vault.status);
    show("exception", vault::fail);
    show("trace", vault::failInTrace);
    for (String how : List.of("line", "format", "bytes", "printed: still")) {
      show("print " + how, () -> vault.print(how));
    }
    show("exit", vault::exit);
    for (String how : List.of("stream", "channel", "mapped", "length", "path", "name", "public")) {
      show("file " + how, () -> vault.write(arguments[0], how));
    }
    for (String how : List.of("stream", "channel", "mapped")) {
      show("store " + how, () -> vault.write("vault", how));
      show("fetch " + how, () -> vault.read("vault/" + how, how));
    }
    show("store sealed", vault::sealed);
    show("fetch sealed", () -> vault.unsealed(vault.sealed()));
    show("temporary secret", () -> vault.throughATemporaryFile(true));
    show("temporary public", () -> vault.throughATemporaryFile(false));
    byte[] sealed = vault.encrypted();
    System.out.println(
        "encrypted: " + new String(key.decrypt(sealed, new byte[0]), UTF_8).length());
    show("decrypted", () -> vault.decrypted(sealed));
    System.out.println("released: " + vault.released());
    show("native", () -> vault.throughC(true));
    System.out.println("native and clean: " + vault.throughC(false)[0]);
  }

  private static void show(String name, Attempt attempt) throws Exception {
    try {
      attempt.make();
      System.out.println(name + ": passed");
    } catch (OutputBlockedException e) {
      System.out.println(name + ": " + e.getMessage());
    }
  }
}
