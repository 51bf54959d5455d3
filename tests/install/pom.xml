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

  <artifactId>genet-tests-install</artifactId>
  <description>Tests from outside the checkout: of the archive, the archetype and a fresh clone.</description>

  <dependencies>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-test-harness</artifactId>
    </dependency>
    <!-- Only orders the build. -->
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-distribution</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
          <argLine>-XX:TieredStopAtLevel=1</argLine>
          <systemPropertyVariables>
            <genet.version>${project.version}</genet.version>
            <genet.archetypePluginVersion>${archetype.version}</genet.archetypePluginVersion>
            <genet.mavenHome>${maven.home}</genet.mavenHome>
            <genet.localRepository>${settings.localRepository}</genet.localRepository>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
