/**
 * Makes a container image of a partitioned archive, with Jib. Start at {@link
 * dev.genet.internal.image.ImageRequest}.
 */
package dev.genet.internal.image;
