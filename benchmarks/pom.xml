<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.genet</groupId>
    <artifactId>genet-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>genet-benchmarks</artifactId>
  <description>The programs that the benchmarks partition, and the count of an enclave's size.</description>

  <dependencies>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-runtime</artifactId>
    </dependency>
    <!-- Only for the sizes script, which takes them from the command's folder. -->
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-model</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-audit</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.3.232</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <includeArtifactIds>h2</includeArtifactIds>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
