/** The life of an enclave: its threads, failures and long runs. */
package dev.genet.system.runtime;
