package com.acme;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.EventListener;
import org.springframework.lang.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Service;

@SpringBootApplication
@ConfigurationPropertiesScan
@EnableCaching
class Main {
  public static void main(String[] arguments) throws InterruptedException {
    Runner runner = SpringApplication.run(Main.class, arguments).getBean(Runner.class);
    if (List.of(arguments).contains("crash")) {
      runner.crash();
    }
  }

  @Bean
  Stamp stamp(Keys keys) {
    return new Stamp(keys);
  }

  @Bean
  Closer closer(Vault vault) {
    return new Closer(vault);
  }
}

/** No call leads here from main. */
@Component
record Runner(Vault vault, Prices prices, Stamp stamp, Keys keys, Labels labels, Settings settings, Office office,
    ApplicationEventPublisher events)
    implements CommandLineRunner {
  @Override
  public void run(String... arguments) {
    System.out.println(vault.describe());
    System.out.println("stamp " + stamp.next() + ", same keys " + (vault.keys() == keys));
    System.out.println("prices " + prices.of("tea") + " " + prices.of("tea") + " " + prices.twice("tea"));
    System.out.println("computed " + prices.computed() + ", subclassed " + AopUtils.isCglibProxy(prices));
    System.out.println("one label " + (labels.label() == labels.label()) + " " + labels.label());
    System.out.println(vault.injected() + ", booked " + vault.book() + ", " + settings.describe());
    events.publishEvent(new Deposit(5));
    if (List.of(arguments).contains("overrides")) {
      attempt(() -> vault.ask(prices));
      attempt(labels::both);
    }
  }

  void crash() throws InterruptedException {
    ProcessHandle.current().children().forEach(enclave -> {
      enclave.destroyForcibly();
      enclave.onExit().join();
    });
    while (true) {
      try {
        System.out.println("again " + vault.injected() + ", booked " + vault.book() + ", " + settings.describe());
        System.out.println("again " + (vault.keys() == keys) + " " + office.made.next() + " " + office.handedOut.next() + " " + prices.of("coffee"));
        return;
      } catch (RuntimeException notYet) {
        Thread.sleep(5);
      }
    }
  }

  private static void attempt(Supplier<Object> call) {
    try {
      System.out.println(call.get());
    } catch (RuntimeException e) {
      System.out.println(e);
    }
  }
}

record Closer(Vault vault) {
  @PreDestroy
  void report() {
    System.out.println("balance " + vault.balance());
  }
}

record Missing() {}

record Deposit(int amount) {}

@ConfigurationProperties("vault")
record Limits(int most) {}

interface Rounding {
  int round(int amount);
}

@Component
class ToTens implements Rounding {
  @Override
  public int round(int amount) {
    return (amount + 9) / 10 * 10;
  }
}

/** A mutable bean of the host. */
@Component
class Branch {
  private String city = "Oslo";

  String city() {
    return city;
  }
}

@Service
class Keys {
  private int issued;

  int issue() {
    return ++issued;
  }

  Stamp newStamp() {
    return new Stamp(this);
  }
}

class Stamp {
  private final Keys keys;

  Stamp(Keys keys) {
    this.keys = keys;
  }

  int next() {
    return keys.issue();
  }
}

abstract class Base {
  @Autowired private Keys inherited;
  private String steps = "";

  @PostConstruct
  private void open() {
    steps += "base " + (inherited != null);
  }

  String steps() {
    return steps;
  }
}

/** Stays on the host. */
@Service
class Ledger {
  private int entries;

  int add() {
    return ++entries;
  }
}

@ConfigurationProperties("vault")
class Names {
  private String name;

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }
}

/** Spring binds the entry bean itself. */
@Component
@ConfigurationProperties("vault")
class Settings {
  private int most;
  private List<String> cities = new ArrayList<>();

  public void setMost(int most) {
    this.most = most;
  }

  public List<String> getCities() {
    return cities;
  }

  public void setCities(List<String> cities) {
    this.cities = cities;
  }

  String describe() {
    return most + " " + cities;
  }
}

/** A bean of the host, with entry objects of its own. */
@Component
class Office {
  final Stamp made;
  final Stamp handedOut;

  Office(Keys keys) {
    made = new Stamp(keys);
    handedOut = keys.newStamp();
  }
}

@Service
class Vault extends Base {
  @Value("${vault.most}") private long preset = 5;
  @Autowired private Ledger ledger;
  @Inject private Names names;
  @Resource private Ledger sameLedger;
  @Autowired(required = false) private Missing missing;
  @Value("${vault.cities}") private List<String> cities;
  private final Keys keys;
  private final Limits limits;
  private final Rounding rounding;
  private final String city;
  private final StringBuilder log = new StringBuilder();
  @Nullable private String note;
  private int balance;
  private boolean isStarted;

  Vault(Keys keys, Limits limits, Rounding rounding, Branch branch, @Value("${vault.name}") String name) {
    this.keys = keys;
    this.limits = limits;
    this.rounding = rounding;
    city = branch.city();
    log.append(name);
  }

  @Value("${vault.most}")
  void setMost(int most) {
    balance += most;
  }

  @Autowired
  void setAutowired(Keys same) {
    balance += same == keys ? 1000 : 0;
  }

  @Inject
  void setInjected(Stamp stamp) {
    balance += 100 * stamp.next();
  }

  @Resource
  void setLimits(Limits same) {
    log.append(" resource ").append(same.equals(limits));
  }

  @PostConstruct
  private void open() {
    log.append(" opened");
  }

  @EventListener
  public void on(Deposit deposit) {
    balance += rounding.round(deposit.amount());
  }

  @PreDestroy
  void shut() {
    System.out.println("shut at " + balance);
  }

  String describe() {
    return log + " in " + city + " " + limits + " " + note + " key " + keys.issue();
  }

  @EventListener(ApplicationStartedEvent.class)
  private void started() {
    isStarted = true;
  }

  String injected() {
    return steps() + " " + preset + " " + names.getName() + " " + (ledger == sameLedger) + " " + missing + " " + cities + " " + isStarted;
  }

  int book() {
    return ledger.add();
  }

  Keys keys() {
    return keys;
  }

  int balance() {
    return balance;
  }

  int ask(Prices prices) {
    return prices.of("tea");
  }
}

/** Spring's subclass wraps an instance, and without Objenesis also calls this constructor. */
@Service
class Prices {
  private int computed;

  @Cacheable("prices")
  public int of(String item) {
    computed++;
    return item.length();
  }

  public int twice(String item) {
    return of(item) + of(item);
  }

  public int computed() {
    return computed;
  }
}

/** Spring's subclass is the instance, and calls the methods that it overrides. */
@Configuration
class Labels {
  private int made;

  @Bean
  String label() {
    return "label " + count();
  }

  private int count() {
    return ++made;
  }

  String both() {
    return label() + " and " + label();
  }
}
