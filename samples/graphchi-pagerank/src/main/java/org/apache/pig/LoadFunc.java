package org.apache.pig;

/**
 * GraphChi's engine asks whether each program is one of its Pig programs, which makes the JVM load
 * their two supertypes. These empty types spare the sample all of Pig and Hadoop.
 */
public abstract class LoadFunc {}
