<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tenantmeter</groupId>
    <artifactId>tenantmeter</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tenantmeter-accounting</artifactId>
  <description>The arithmetic and its stored state: containers, shares, the sweep and the ledger. JDK only.</description>

  <dependencies>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The stores in memory serve topology's tests too. Without tests, the jar is empty. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals><goal>test-jar</goal></goals>
            <configuration><skip>false</skip></configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>dependency-direction</id>
            <goals><goal>enforce</goal></goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <excludes><exclude>*</exclude></excludes>
                  <includes>
                    <include>org.jspecify:jspecify</include>
                    <include>*:*:*:*:test</include>
                  </includes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
