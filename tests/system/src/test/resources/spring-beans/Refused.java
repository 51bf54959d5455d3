package com.acme;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import java.util.Timer;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.stereotype.Service;

@SpringBootApplication
class Main {
  public static void main(String[] arguments) {
    SpringApplication.run(Main.class, arguments).getBean(Vault.class).describe();
  }

  @Bean
  Stamp stamp(Ledger ledger) {
    return new Stamp(ledger);
  }
}

interface Journal {
  void add();
}

@Service
@Primary
class Ledger implements Journal {
  private int entries;

  @Override
  public void add() {
    entries++;
  }
}

class Stamp {
  private final Ledger ledger;

  Stamp(Ledger ledger) {
    this.ledger = ledger;
  }
}

abstract class Base {
  @Autowired Ledger inherited;

  @PreDestroy
  private void shut() {}
}

@Service
class Vault extends Base {
  @Value("${vault.most}") private int preset = 5;
  @Autowired private Ledger autowired;
  @Inject private Ledger injected;
  @Resource private Ledger resource;
  private final Journal journal;
  private Ledger ledger;

  Vault(Journal journal, Timer timer) {
    this.journal = journal;
  }

  @Autowired
  void setLedger(Ledger ledger) {
    this.ledger = ledger;
  }

  @PostConstruct
  private void open() {}

  String describe() {
    synchronized (ledger) {
      return "" + preset + autowired + injected + resource + inherited + java.nio.file.Files.exists(java.nio.file.Path.of("keys"));
    }
  }
}
