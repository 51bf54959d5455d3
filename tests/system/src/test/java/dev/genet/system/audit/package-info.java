/** What an auditor can learn of a finished folder, and what a forger cannot hide. */
package dev.genet.system.audit;
