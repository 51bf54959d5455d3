plugins {
    java
    id("dev.genet")
    id("org.springframework.boot") version "3.5.6"
}

sourceSets.main { java.srcDir("../src") }

dependencies {
    compileOnly("dev.genet:genet-runtime:@VERSION@")
}

genet {
    config = file("../genet.xml")
}
