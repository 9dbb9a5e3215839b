<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joulebox</groupId>
    <artifactId>joulebox-runtime</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>joulebox-python</artifactId>
  <description>Translates Python to Go, to be built and run as any guest.</description>

  <dependencies>
    <dependency>
      <groupId>dev.joulebox</groupId>
      <artifactId>joulebox-toolchain</artifactId>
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
        <targetPath>dev/joulebox/python</targetPath>
      </resource>
      <resource>
        <directory>src/main/python</directory>
        <targetPath>dev/joulebox/python</targetPath>
      </resource>
    </resources>
    <plugins>
      <!-- GraalPy's parser is an internal API and 1% of its jar, so it is pinned, and only its classes are kept. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.graalvm.python</groupId>
                  <artifactId>python-language</artifactId>
                  <version>25.2.4</version>
                  <includes>com/oracle/graal/python/pegparser/**</includes>
                </artifactItem>
                <!-- CPython 3.12.8's Lib, less what needs a screen, a process, native code or byte code. -->
                <artifactItem>
                  <groupId>org.graalvm.python</groupId>
                  <artifactId>python-resources</artifactId>
                  <version>25.2.4</version>
                  <includes>
                    META-INF/resources/libpython/**/*.py,**/lib2to3/*.txt,META-INF/resources/libpython.sha256
                  </includes>
                  <excludes>
                    **/idlelib/**,**/tkinter/**,**/turtledemo/**,**/turtle.py,**/curses/**,
                    **/ensurepip/**,**/venv/**,**/msilib/**,**/ctypes/**,**/sqlite3/**,**/multiprocessing/**,
                    **/libpython/test/**,**/__phello__/**,**/asyncio/windows_*.py,**/libpython/re/**
                  </excludes>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              <!-- Inside the classes, so that whatever removes those removes the note that they are there. -->
              <markersDirectory>${project.build.outputDirectory}/META-INF/unpacked</markersDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
