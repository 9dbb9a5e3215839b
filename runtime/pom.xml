<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joulebox</groupId>
    <artifactId>joulebox-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>joulebox-runtime</artifactId>
  <packaging>pom</packaging>
  <description>Compiles and launches guests.</description>

  <modules>
    <module>go</module>
    <module>sandbox</module>
    <module>toolchain</module>
    <module>python</module>
    <module>shell</module>
    <module>playd</module>
  </modules>

  <build>
    <plugins>
      <!-- Go and Python sources ship as whole folders, so one that was renamed must not stay among the classes. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <id>drop-copied-sources</id>
            <phase>initialize</phase>
            <goals>
              <goal>clean</goal>
            </goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset>
                  <directory>${project.build.outputDirectory}/dev</directory>
                  <excludes>
                    <exclude>**/*.class</exclude>
                  </excludes>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
