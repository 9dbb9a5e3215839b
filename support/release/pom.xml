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
  <artifactId>joulebox-release</artifactId>
  <description>Makes the archive, and tests it as its users meet it.</description>

  <properties>
    <!-- Of a dependency that offers several, the first here is taken. -->
    <allowed.licences>Apache-2.0|MIT|MIT-0|0BSD|BSD-2-Clause|BSD-3-Clause</allowed.licences>
    <!-- What lib/prebuilt holds: all or core, and for host, or for architectures with commas between them. -->
    <prebuilt.libraries>all</prebuilt.libraries>
    <prebuilt.arch>host</prebuilt.arch>
  </properties>

  <!-- The runtime class path is what the archive ships, so a dependency that is added here is shipped. -->
  <dependencies>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-dist</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.cyclonedx</groupId>
        <artifactId>cyclonedx-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>makeBom</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <projectType>application</projectType>
          <schemaVersion>1.6</schemaVersion>
          <outputFormat>json</outputFormat>
          <includeProvidedScope>false</includeProvidedScope>
          <skipNotDeployed>false</skipNotDeployed>
          <skipAttach>true</skipAttach>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <includedScopes>compile,runtime</includedScopes>
          <includedLicenses>${allowed.licences}</includedLicenses>
          <failOnBlacklist>true</failOnBlacklist>
          <failOnMissing>true</failOnMissing>
          <useRepositoryMissingFiles>false</useRepositoryMissingFiles>
          <!-- An SPDX id, and then how POMs spell it. -->
          <licenseMerges>
            <licenseMerge>Apache-2.0|Apache 2|Apache 2.0|Apache License 2.0|Apache License Version 2.0|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
            <licenseMerge>MIT|MIT License|The MIT License</licenseMerge>
            <licenseMerge>BSD-2-Clause|The BSD 2-Clause License|BSD 2-Clause License</licenseMerge>
            <licenseMerge>BSD-3-Clause|Eclipse Distribution License - v 1.0|Eclipse Distribution License (New BSD License)</licenseMerge>
          </licenseMerges>
          <fileTemplate>${project.basedir}/src/license/licences.ftl</fileTemplate>
          <outputDirectory>${project.build.directory}</outputDirectory>
          <thirdPartyFilename>licences.json</thirdPartyFilename>
          <force>true</force>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-XX:+UseSerialGC</argument>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.joulebox.release.Release</argument>
                <argument>${project.basedir}/../..</argument>
                <argument>${project.build.directory}</argument>
                <argument>${allowed.licences}</argument>
                <argument>${project.version}</argument>
                <argument>${project.build.outputTimestamp}</argument>
                <argument>${prebuilt.libraries}</argument>
                <argument>${prebuilt.arch}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The tests need the archive. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
        <configuration>
          <systemPropertyVariables>
            <joulebox.version>${project.version}</joulebox.version>
            <joulebox.time>${project.build.outputTimestamp}</joulebox.time>
            <joulebox.licences>${allowed.licences}</joulebox.licences>
            <joulebox.maven.repository>${settings.localRepository}</joulebox.maven.repository>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The tests have compiled the core by now, and all the rest would take many minutes. -->
    <profile>
      <id>check</id>
      <properties>
        <prebuilt.libraries>core</prebuilt.libraries>
      </properties>
    </profile>
  </profiles>
</project>
