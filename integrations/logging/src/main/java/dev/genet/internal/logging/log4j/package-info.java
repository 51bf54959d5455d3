/** What both ends of Log4j's API share. */
package dev.genet.internal.logging.log4j;
