/** Taint tracking in running enclaves. */
package dev.genet.system.taint;
