#!/bin/sh
# Compiles the channel library and the launcher. Usage: build.sh JDK_HOME OUTPUT_FOLDER
set -eu
jdk=$1
out=$2
mkdir -p "$out"
cd "$(dirname "$0")"
if ! command -v "${CC:-cc}" >/dev/null; then
  echo "Genet needs a C compiler: install gcc or clang, or set CC." >&2
  exit 1
fi

compile() {
  "${CC:-cc}" -std=c11 -O2 -s -Wall -Wextra -Werror -D_GNU_SOURCE -fPIC -fvisibility=hidden \
    -fstack-protector-strong -Wl,-z,relro,-z,now,-z,noexecstack \
    -I"$jdk/include" -I"$jdk/include/linux" "$@"
}

compile -shared -o "$out/libgenet.so" rings.c host/spawn.c host/detach.c host/classes.c host/digests.c \
  enclave_process.c jni_lookups.c sha256.c threads.c
compile -pie -pthread -rdynamic -static-libgcc -o "$out/launcher" launcher.c aead.c aesmd.c fatal.c folders.c gramine.c \
  integrity.c jvm.c policy.c refuse.c sealing.c services.c sgx.c sha256.c jail/*.c kept/*.c mounts/*.c -ldl
