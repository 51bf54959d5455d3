package dev.genet.internal.logging.commons.host;

import dev.genet.internal.host.LogBridge;
import dev.genet.internal.host.LogEvent;
import dev.genet.internal.wire.Severity;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Commons Logging on the host. */
public final class Bridge implements LogBridge {
  @Override
  public Sink open(String name) {
    return new ToLog(LogFactory.getLog(name));
  }

  private static final class ToLog implements Sink {
    private final Log log;

    ToLog(Log log) {
      this.log = log;
    }

    @Override
    public int threshold() {
      if (log.isInfoEnabled()) {
        return !log.isDebugEnabled()
            ? Severity.INFO
            : log.isTraceEnabled() ? Severity.TRACE : Severity.DEBUG;
      } else if (log.isErrorEnabled()) {
        return log.isWarnEnabled() ? Severity.WARN : Severity.ERROR;
      }
      return log.isFatalEnabled() ? Severity.FATAL : Severity.OFF;
    }

    @Override
    public void write(LogEvent event) {
      if (event.severity >= Severity.FATAL) {
        log.fatal(event.text, event.thrown);
      } else if (event.severity >= Severity.ERROR) {
        log.error(event.text, event.thrown);
      } else if (event.severity >= Severity.WARN) {
        log.warn(event.text, event.thrown);
      } else if (event.severity >= Severity.INFO) {
        log.info(event.text, event.thrown);
      } else if (event.severity >= Severity.DEBUG) {
        log.debug(event.text, event.thrown);
      } else {
        log.trace(event.text, event.thrown);
      }
    }
  }
}
