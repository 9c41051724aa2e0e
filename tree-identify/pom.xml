<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>treeid</groupId>
    <artifactId>treeid-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>tree-identify</artifactId>
  <description>The standard's state machine, its outcomes and their diagnosis</description>

  <dependencies>
    <dependency>
      <groupId>treeid</groupId>
      <artifactId>phy-model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
