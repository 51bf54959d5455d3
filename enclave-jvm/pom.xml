<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.genet</groupId>
    <artifactId>genet-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>genet-enclave-jvm</artifactId>
  <name>Genet enclave JVM</name>
  <description>Builds and lays out the enclave's JVM.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
    <license>
      <name>GPL-2.0-only</name>
      <url>https://openjdk.org/legal/gplv2+ce.html</url>
      <comments>The sources and patches for HotSpot.</comments>
    </license>
  </licenses>

  <properties>
    <genet.unpublished>false</genet.unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-model</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>net.fornwall</groupId>
      <artifactId>jelf</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
      <version>${commons-codec.version}</version>
    </dependency>
  </dependencies>

  <build>
    <!-- In a folder for each release and a common one, under their paths in OpenJDK's tree. -->
    <resources>
      <resource>
        <directory>src/main/hotspot/jdk17</directory>
        <targetPath>META-INF/genet/hotspot/jdk17</targetPath>
      </resource>
      <resource>
        <directory>src/main/hotspot/jdk25</directory>
        <targetPath>META-INF/genet/hotspot/jdk25</targetPath>
      </resource>
      <resource>
        <directory>src/main/hotspot/common</directory>
        <targetPath>META-INF/genet/hotspot/common/src/hotspot/share</targetPath>
      </resource>
      <resource>
        <directory>../gc-threegen/src/main/cpp/common</directory>
        <targetPath>META-INF/genet/hotspot/common/src/hotspot/share/gc/threegen</targetPath>
      </resource>
      <resource>
        <directory>../gc-threegen/src/main/cpp/jdk17</directory>
        <targetPath>META-INF/genet/hotspot/jdk17/src/hotspot/share/gc/threegen</targetPath>
      </resource>
      <resource>
        <directory>../gc-threegen/src/main/cpp/jdk25</directory>
        <targetPath>META-INF/genet/hotspot/jdk25/src/hotspot/share/gc/threegen</targetPath>
      </resource>
    </resources>
  </build>
</project>
