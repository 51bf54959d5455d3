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

  <artifactId>genet-api-record</artifactId>
  <description>The public API as declarations without code, to which japicmp holds genet-runtime.</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <!-- No method here has code of its own. -->
    <errorprone.checks>-Xep:DoNotCallSuggester:OFF</errorprone.checks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.genet</groupId>
      <artifactId>genet-runtime</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
        <version>0.27.0</version>
        <configuration>
          <oldVersion>
            <file>
              <path>${project.build.directory}/${project.build.finalName}.jar</path>
            </file>
          </oldVersion>
          <newVersion>
            <dependency>
              <groupId>dev.genet</groupId>
              <artifactId>genet-runtime</artifactId>
              <version>${project.version}</version>
            </dependency>
          </newVersion>
          <parameter>
            <accessModifier>protected</accessModifier>
            <excludes>
              <exclude>dev.genet.internal</exclude>
            </excludes>
            <onlyModified>true</onlyModified>
            <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
            <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
            <!-- An addition that nobody records could later be broken unnoticed. -->
            <breakBuildOnModifications>true</breakBuildOnModifications>
            <ignoreMissingOldVersion>false</ignoreMissingOldVersion>
            <ignoreMissingNewVersion>false</ignoreMissingNewVersion>
          </parameter>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>cmp</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
