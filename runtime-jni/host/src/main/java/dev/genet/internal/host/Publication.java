package dev.genet.internal.host;

import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Shows an enclave's {@link Statistics} in the platform's MBean server. */
final class Publication {
  private final Statistics statistics;
  private final String entryClass;
  private @Nullable ObjectName name;

  Publication(Statistics statistics, String entryClass) {
    this.statistics = statistics;
    this.entryClass = entryClass;
  }

  /** Each class loader has its own enclave, so a name that is taken gets a number. */
  synchronized void open() {
    for (int copy = 1; name == null; copy++) {
      try {
        String wanted = "dev.genet:type=Enclave,name=" + entryClass;
        name =
            ManagementFactory.getPlatformMBeanServer()
                .registerMBean(
                    statistics, new ObjectName(copy == 1 ? wanted : wanted + ",copy=" + copy))
                .getObjectName();
      } catch (InstanceAlreadyExistsException taken) {
        // On to the next number.
      } catch (JMException | SecurityException forbidden) {
        return;
      }
    }
  }

  /** The server would keep a discarded class loader alive. */
  synchronized void close() {
    try {
      if (name != null) {
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
      }
    } catch (JMException alreadyGone) {
      // Someone else has unregistered it.
    }
    name = null;
  }
}
