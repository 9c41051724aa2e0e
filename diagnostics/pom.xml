<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>treeid</groupId>
    <artifactId>treeid-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>diagnostics</artifactId>
  <description>Real buses: kernel logs, waveforms and the audit of a captured cable</description>

  <dependencies>
    <dependency>
      <groupId>treeid</groupId>
      <artifactId>serial-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
