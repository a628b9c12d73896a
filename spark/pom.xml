<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>hustings</groupId>
    <artifactId>hustings-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>hustings-spark</artifactId>
  <description>Spreads a check or a campaign over a Spark cluster</description>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.1.4</version>
      <scope>provided</scope>
    </dependency>
    <!-- Only so that the application is built first. None of it may be on Spark's class path. -->
    <dependency>
      <groupId>hustings</groupId>
      <artifactId>hustings</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
  <build>
    <finalName>hustings-spark</finalName>
    <resources>
      <resource>
        <directory>../src/target</directory>
        <includes>
          <include>hustings.jar</include>
        </includes>
        <targetPath>hustings/spark</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>hustings.spark.SparkJob</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- spark-submit opens these by itself. -->
          <argLine>-Xmx1g --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED</argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
