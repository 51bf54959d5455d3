#ifndef GENET_JVM_H
#define GENET_JVM_H

/* Loads what the JVM needs of the system, while any path may still be read. */
void load_system_libraries(const char *folder);

#define JVM_LIBRARY "runtime/lib/server/libjvm.so"

/* Loads HotSpot, which takes the folder that its path resolves to for its own. */
void load_jvm(const char *folder);

/* Creates the JVM on a thread of its own, which serves until the process ends. */
void start_jvm(const char *folder, const char *temporary_folder);

#endif
