package org.apache.pig;

/** Empty, for the same reason as {@link LoadFunc}. */
public interface LoadMetadata {}
