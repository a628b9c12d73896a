<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>hustings</groupId>
    <artifactId>hustings-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>hustings-model</artifactId>
  <description>The contract, topologies, algorithms, network semantics and properties</description>
  <properties>
    <javadoc.skip>false</javadoc.skip>
  </properties>
  <build>
    <resources>
      <resource>
        <!-- The command "new" copies an algorithm's source. -->
        <directory>src/main/java/hustings/model/algorithms</directory>
        <targetPath>hustings/model/algorithms</targetPath>
      </resource>
      <resource>
        <!-- A digest of the sources tells builds apart. -->
        <directory>src/main/java</directory>
        <targetPath>META-INF/hustings-source</targetPath>
      </resource>
    </resources>
  </build>
</project>
