/* Tells the host why HotSpot gave up, which by itself only exits with status 1. */
#ifndef GENET_FATAL_H
#define GENET_FATAL_H

#include <stdarg.h>
#include <stdio.h>

/* HotSpot's hook for all that it prints. Only what comes before the JVM exists is quoted. */
int print_for_jvm(FILE *stream, const char *format, va_list arguments);

/* HotSpot's hook for its own end. */
void explain_abort(void);

_Noreturn void refuse_uncreated_jvm(void);

/* Call once the JVM exists. Only libraries of this folder are ever named. */
void watch_for_crashes(const char *folder);

#endif
