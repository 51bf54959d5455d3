plugins {
    id("dev.genet") version "@VERSION@" apply false
}
