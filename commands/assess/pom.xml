<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joulebox</groupId>
    <artifactId>joulebox-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>joulebox-assess</artifactId>
  <description>The joulebox-assess command, which joins the analyzer and the runtime.</description>

  <dependencies>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-analyzer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-toolchain</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-python</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-shell</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Maven fetches test libraries even when it skips tests, and a user's first build should not wait for these. -->
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.joulebox</groupId>
          <artifactId>joulebox-analyzer</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.microsoft.playwright</groupId>
          <artifactId>playwright</artifactId>
          <version>1.56.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
