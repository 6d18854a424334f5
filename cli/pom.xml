<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.purlin</groupId>
    <artifactId>purlin</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>purlin-cli</artifactId>
  <description>The purlin command</description>

  <dependencies>
    <dependency>
      <groupId>dev.purlin</groupId>
      <artifactId>purlin-consul</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.purlin</groupId>
      <artifactId>purlin-proxmox</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.purlin</groupId>
      <artifactId>purlin-simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
      <version>2.3</version>
    </dependency>
    <dependency>
      <groupId>dev.purlin</groupId>
      <artifactId>purlin-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
