pluginManagement {
    repositories {
        mavenLocal()
        mavenCentral()
    }
}
dependencyResolutionManagement {
    repositories {
        mavenLocal()
        mavenCentral()
    }
}
include("web", "boot")
