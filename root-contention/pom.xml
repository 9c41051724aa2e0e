<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>treeid</groupId>
    <artifactId>treeid-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>root-contention</artifactId>
  <description>The biased coin, sweeps and their statistics, and worst-case analysis</description>

  <dependencies>
    <dependency>
      <groupId>treeid</groupId>
      <artifactId>model-check</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>treeid</groupId>
      <artifactId>tree-identify</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
  </dependencies>
</project>
