<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example</groupId>
    <artifactId>archives</artifactId>
    <version>1</version>
  </parent>
  <artifactId>boot</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.example</groupId>
      <artifactId>vault</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <!-- Boot's tool for layers needs it. -->
      <groupId>org.springframework</groupId>
      <artifactId>spring-core</artifactId>
      <version>6.2.19</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>../src</sourceDirectory>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <version>3.5.16</version>
        <configuration>
          <executable>true</executable>
          <layers>
            <configuration>${project.basedir}/layers.xml</configuration>
          </layers>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>repackage</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>dev.genet</groupId>
        <artifactId>genet-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
