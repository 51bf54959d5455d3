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

  <artifactId>genet-sample-graphchi-pagerank</artifactId>
  <description>Runs GraphChi's PageRank in an enclave, over state that the host holds encrypted.</description>

  <dependencies>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>org.graphchi</groupId>
      <artifactId>graphchi-java_2.11</artifactId>
      <version>0.2.2</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.pig</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>asm</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- GraphChi's metrics library complains at each start without a binding. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>1.7.2</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <!-- host.jar supplies Genet's API. -->
          <excludeGroupIds>dev.genet</excludeGroupIds>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
