/**
 * The one language of Genet's rule files: what it knows of a JDK, of the flows in it, and of a
 * framework. A file brings its own verbs, and nothing else. Start at {@link
 * dev.genet.internal.model.rules.Grammar}, which gives the syntax.
 */
package dev.genet.internal.model.rules;
