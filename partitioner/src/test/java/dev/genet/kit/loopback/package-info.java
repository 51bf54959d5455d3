/**
 * Both ends of the boundary in one JVM. The proxies, the shredded classes and all of the runtime's
 * Java are the real ones, in class loaders of their own. Only the process and its shared memory are
 * simulated, so there is no jail, no shredded JDK and no taint tracking. Start at {@link
 * dev.genet.kit.loopback.Loopback}.
 */
package dev.genet.kit.loopback;
