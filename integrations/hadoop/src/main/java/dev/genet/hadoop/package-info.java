/** The shield for Hadoop's mappers, combiners and reducers, which {@code genet.xml} names. */
package dev.genet.hadoop;
