<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joulebox</groupId>
    <artifactId>joulebox-runtime</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>joulebox-toolchain</artifactId>
  <description>Compiles Go to a guest, and derives its policy.</description>

  <dependencies>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-sandbox</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>src/main/go</directory>
        <targetPath>dev/joulebox/toolchain</targetPath>
      </resource>
      <resource>
        <directory>../../fixtures/bundles</directory>
        <targetPath>dev/joulebox/toolchain/bundles</targetPath>
      </resource>
    </resources>
  </build>
</project>
