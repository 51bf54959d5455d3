<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example</groupId>
    <artifactId>archives</artifactId>
    <version>1</version>
  </parent>
  <artifactId>shaded</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.example</groupId>
      <artifactId>vault</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>../src</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <relocations>
            <relocation>
              <pattern>org.apache.commons.io</pattern>
              <shadedPattern>com.example.io</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
      <plugin>
        <groupId>dev.genet</groupId>
        <artifactId>genet-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
