package dev.genet.internal.servlet.wire;

import java.util.concurrent.ExecutionException;

/**
 * All that the enclave can have the host do with the container's objects, during one call of a
 * servlet. It is a callback, so each answer must fit its input profile.
 *
 * <p>Its methods throw only the JDK's exceptions. An {@link ExecutionException} stands for a {@code
 * ServletException}, whose type would let every exception of the host in.
 */
public interface Container
    extends HostRequest, HostInputs, HostResponse, HostOutputs, HostState, HostContext {}
