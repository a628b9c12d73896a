<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>hustings</groupId>
    <artifactId>hustings-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>hustings-properties</artifactId>
  <description>jqwik generators and properties, and campaigns</description>
  <properties>
    <javadoc.skip>false</javadoc.skip>
  </properties>
  <dependencies>
    <dependency>
      <groupId>hustings</groupId>
      <artifactId>hustings-verify</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
    <!-- JUnit comes only through jqwik. From here, its version would replace part of a user's own. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-engine</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>hustings</groupId>
      <artifactId>hustings-verify</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <!-- A digest of the sources tells builds apart. -->
        <directory>src/main/java</directory>
        <targetPath>META-INF/hustings-source</targetPath>
      </resource>
    </resources>
  </build>
</project>
