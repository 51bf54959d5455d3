<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.genet</groupId>
    <artifactId>genet-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>genet-libraries</artifactId>
  <name>Genet for libraries</name>
  <description>Metadata for libraries that carry none, and whose reflection cannot be inferred, and what Micrometer needs to count in an enclave.</description>

  <properties>
    <genet.unpublished>false</genet.unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>1.15.4</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-partitioner</artifactId>
      <scope>test</scope>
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
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-partitioner</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
