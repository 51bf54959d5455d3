package dev.genet.internal.model.config;

import java.util.Map;

/**
 * One element of genet.xml, with its text and attributes stripped of padding.
 *
 * @param place the file and line
 */
record Rule(String name, String text, Map<String, String> attributes, String place) {}
