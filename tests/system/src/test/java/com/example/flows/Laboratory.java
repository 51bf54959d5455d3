package com.example.flows;

import java.util.concurrent.Callable;

public class Laboratory {
  public interface Bell {
    void ring();
  }

  static {
    LanguageCases.add();
    LibraryCases.add();
    HiddenCases.add();
    BranchCases.add();
  }

  public String[] names() {
    return Cases.ALL.keySet().toArray(new String[0]);
  }

  public void ringIf(boolean secretly, Bell bell) {
    if (!secretly || Cases.flag) {
      bell.ring();
    }
  }

  public Object run(String name, int rounds) throws Exception {
    Callable<Object> code = Cases.ALL.get(name);
    Object last = null;
    for (int i = 0; i < rounds; i++) {
      last = code.call();
    }
    return last;
  }
}
