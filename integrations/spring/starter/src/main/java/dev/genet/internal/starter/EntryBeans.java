package dev.genet.internal.starter;

import dev.genet.internal.host.Journal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.context.ApplicationListener;
import org.springframework.context.Lifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.core.PriorityOrdered;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Keeps a {@link Journal} of each singleton bean that makes entry objects, and one of the calls by
 * which Spring tells those that the application has started.
 */
final class EntryBeans
    implements InstantiationAwareBeanPostProcessor,
        PriorityOrdered,
        ApplicationListener<AvailabilityChangeEvent<?>> {
  private static final Map<String, List<Class<?>>> STARTING_METHODS =
      Map.of(
          "afterSingletonsInstantiated", List.of(SmartInitializingSingleton.class),
          "start", List.of(Lifecycle.class),
          "onApplicationEvent", List.of(ApplicationListener.class),
          "run", List.of(ApplicationRunner.class, CommandLineRunner.class));

  private final ConfigurableListableBeanFactory beans;
  private final Map<String, Journal> inCreation = new ConcurrentHashMap<>();
  private final List<Journal> journals = new CopyOnWriteArrayList<>();
  private final AtomicReference<@Nullable Journal> ofStart =
      new AtomicReference<>(Journal.beginFor(EntryBeans::isStarting));

  EntryBeans(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  @Override
  public @Nullable Object postProcessBeforeInstantiation(Class<?> type, String name) {
    if (beans.containsBeanDefinition(name)
        && beans.isCurrentlyInCreation(name)
        && beans.getMergedBeanDefinition(name).isSingleton()) {
      inCreation.computeIfAbsent(name, key -> Journal.begin());
    }
    return null;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    keep(inCreation.remove(name));
    return bean;
  }

  /** Spring sends this after the last of its events and runners of the start. */
  @Override
  public void onApplicationEvent(AvailabilityChangeEvent<?> event) {
    if (event.getState() == ReadinessState.ACCEPTING_TRAFFIC) {
      endStart();
    }
  }

  void endStart() {
    keep(ofStart.getAndSet(null));
  }

  /** No processor hears of a bean whose creation has failed. */
  void dropFailed() {
    inCreation.forEach(
        (name, journal) -> {
          if (!beans.isCurrentlyInCreation(name) && inCreation.remove(name, journal)) {
            boolean unused = journal.end();
          }
        });
  }

  boolean areLost() {
    return journals.stream().anyMatch(Journal::isLost);
  }

  void buildAgain() {
    Journal.repeat(journals);
  }

  private void keep(@Nullable Journal journal) {
    if (journal != null && journal.end()) {
      journals.add(journal);
    }
  }

  private static boolean isStarting(Object bean, String name) {
    return STARTING_METHODS.getOrDefault(name, List.of()).stream()
            .anyMatch(type -> type.isInstance(bean))
        || Stream.of(ReflectionUtils.getAllDeclaredMethods(bean.getClass()))
            .anyMatch(
                method ->
                    method.getName().equals(name)
                        && AnnotatedElementUtils.hasAnnotation(method, EventListener.class));
  }
}
