/**
 * The build's side of taint tracking: it links the tracker to the JDK, decides how each method is
 * woven, and weaves the application and the JDK apart. Start at {@link Tracking}.
 */
package dev.genet.internal.taint;
