/*
 * The launcher runs twice under Gramine: outside, to jail Gramine's process, and inside, as the
 * manifest's entry point. GramineManifest.java has the other end of these paths and numbers.
 */
#ifndef GENET_GRAMINE_H
#define GENET_GRAMINE_H

#define INSIDE_FOLDER "/genet/enclave"
#define INSIDE_TEMPORARY "/genet/tmp"
#define INSIDE_KEYS "/genet/keys"

/* Takes the numbers that the manifest names, so it comes before anything else stays open. */
void open_for_gramine(const char *folder);

_Noreturn void become_gramine(const char *folder, char *loader, char *pal);

/* Inside: puts the host's descriptors at their usual numbers. */
void adopt_descriptors(void);

/* Inside: takes over the product's key, or makes sure that the CPU's keys are the signer's. */
void adopt_sealing(void);

#endif
