/**
 * The Spring Boot starter, which runs on the host. It builds entry beans again after a crash, and
 * shows the enclaves in Actuator. Start at {@code GenetAutoConfiguration}.
 */
package dev.genet.internal.starter;
