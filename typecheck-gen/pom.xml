<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.genet</groupId>
    <artifactId>genet-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>genet-typecheck-gen</artifactId>
  <name>Genet type check generator</name>
  <description>Works out which classes may cross the boundary, and at which paths.</description>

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
      <groupId>org.soot-oss</groupId>
      <artifactId>soot</artifactId>
      <version>4.7.1</version>
      <exclusions>
        <!-- For Android and .NET. -->
        <exclusion>
          <groupId>com.android.tools.smali</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.soot-oss</groupId>
          <artifactId>axml</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.google.protobuf</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <!-- One of Soot's dependencies asks for a range of versions, which no two builds need agree on. -->
        <exclusion>
          <groupId>com.google.guava</groupId>
          <artifactId>guava</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>${guava.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-test-kit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-model</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
