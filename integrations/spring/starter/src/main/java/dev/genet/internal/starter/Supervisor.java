package dev.genet.internal.starter;

import dev.genet.internal.host.Gate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/** Watches the application's enclaves, and brings back those that have ended. */
final class Supervisor implements SmartLifecycle {
  private static final Log LOG = LogFactory.getLog(Supervisor.class);
  private static final long MILLIS_BETWEEN_LOOKS = 200;
  private static final long MOST_MILLIS_BETWEEN_ATTEMPTS = 30_000;

  private final EntryBeans beans;
  private final @Nullable ClassLoader loader;
  private final Set<Gate> known = new LinkedHashSet<>();
  private final List<Consumer<Gate>> listeners = new ArrayList<>();

  private volatile @Nullable Thread watcher;
  private volatile @Nullable String failure;

  Supervisor(EntryBeans beans, @Nullable ClassLoader loader) {
    this.beans = beans;
    this.loader = loader;
  }

  /** Those that have started so far. */
  synchronized List<Gate> enclaves() {
    Stream.iterate(loader, Objects::nonNull, ClassLoader::getParent)
        .flatMap(each -> Gate.allOf(each).stream())
        .filter(gate -> gate.hasStarted() && known.add(gate))
        .forEach(gate -> listeners.forEach(listener -> listener.accept(gate)));
    return List.copyOf(known);
  }

  /** Also for each that starts later. */
  synchronized void forEachEnclave(Consumer<Gate> listener) {
    known.forEach(listener);
    listeners.add(listener);
  }

  /** Why the singleton beans cannot be used, or null if they can. */
  @Nullable String obstacle() {
    return beans.areLost()
        ? Objects.requireNonNullElse(
            failure, "An enclave has ended, and its beans are being built again.")
        : null;
  }

  @Override
  public void start() {
    List<Gate> unused = enclaves();
    Thread thread = new Thread(this::watch, "genet-supervisor");
    thread.setDaemon(true);
    watcher = thread;
    thread.start();
  }

  @Override
  public void stop() {
    Thread thread = watcher;
    watcher = null;
    beans.endStart();
    if (thread != null) {
      thread.interrupt();
    }
  }

  @Override
  public boolean isRunning() {
    return watcher != null;
  }

  private void watch() {
    long pause = MILLIS_BETWEEN_LOOKS;
    while (watcher == Thread.currentThread()) {
      try {
        Thread.sleep(pause);
        beans.dropFailed();
        revive();
        pause = MILLIS_BETWEEN_LOOKS;
      } catch (InterruptedException stopping) {
        return;
      } catch (RuntimeException e) {
        failure = e.getMessage();
        pause = Math.min(MOST_MILLIS_BETWEEN_ATTEMPTS, 4 * pause);
        LOG.error(
            "The enclave could not be brought back. The next attempt is in "
                + pause
                + " ms. [GEN679]",
            e);
      }
    }
  }

  private void revive() {
    List<Gate> ended = enclaves().stream().filter(Gate::hasEnded).toList();
    if (!ended.isEmpty() || beans.areLost()) {
      LOG.warn("An enclave has ended. Its singleton beans are being built again. [GEN650]");
      beans.buildAgain();
      ended.forEach(Gate::start);
      failure = null;
      LOG.info("The enclave and its singleton beans are back.");
    }
  }
}
