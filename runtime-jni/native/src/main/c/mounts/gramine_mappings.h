/*
 * Under Gramine a mapping is a copy, which reaches the file only when it is synced or unmapped, and
 * the host only after that. These functions make up for it, for the writable mappings of encrypted
 * files. The caller holds files_lock.
 */
#ifndef GENET_GRAMINE_MAPPINGS_H
#define GENET_GRAMINE_MAPPINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool gramine_has_mappings(void);

int gramine_note_mapping(int fd, char *address, uint64_t start, size_t length);

/* Brings that part of the descriptor's file up to date with its mappings. */
int gramine_collect_mapped(int fd, uint64_t start, uint64_t length);

/* Stores the files that are mapped in that range of addresses. */
int gramine_store_mapped(const char *address, size_t length);

void gramine_forget_mapping(const char *address, size_t length);

#endif
