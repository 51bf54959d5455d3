/**
 * What the build knows of Spring, and of the containers that likewise find beans by annotations,
 * such as Jakarta's. Nothing here runs with the application. Start at {@link
 * dev.genet.internal.spring.BeanContainers} and {@link dev.genet.internal.spring.BootArchives}.
 */
package dev.genet.internal.spring;
