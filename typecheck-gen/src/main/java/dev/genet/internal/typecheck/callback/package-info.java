/**
 * Decides which stub an object that stays on the host gets, and finds what the host's code may do
 * while the enclave waits for it. Start at {@link dev.genet.internal.typecheck.callback.StubTypes}.
 */
@NullMarked
package dev.genet.internal.typecheck.callback;

import org.jspecify.annotations.NullMarked;
