package dev.genet.internal.starter;

import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Without Actuator or Micrometer, it only builds the entry beans again. */
@AutoConfiguration
public class GenetAutoConfiguration {
  @Bean
  static EntryBeans genetEntryBeans(ConfigurableListableBeanFactory beans) {
    return new EntryBeans(beans);
  }

  @Bean
  Supervisor genetSupervisor(EntryBeans entryBeans, ConfigurableListableBeanFactory beans) {
    return new Supervisor(entryBeans, beans.getBeanClassLoader());
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  static class WithActuator {
    @Bean
    EnclaveHealth enclaveHealthIndicator(Supervisor supervisor) {
      return new EnclaveHealth(supervisor);
    }

    @Bean
    EnclaveThreads enclaveThreadsEndpoint(Supervisor supervisor) {
      return new EnclaveThreads(supervisor);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  static class WithMicrometer {
    @Bean
    EnclaveMetrics genetEnclaveMetrics(Supervisor supervisor) {
      return new EnclaveMetrics(supervisor);
    }
  }
}
