plugins {
    war
    id("dev.genet")
}

sourceSets.main { java.srcDir("../src") }

dependencies {
    compileOnly("dev.genet:genet-runtime:@VERSION@")
}

genet {
    config = file("../genet.xml")
    keystore = file("../release.p12")
    release = true
}
