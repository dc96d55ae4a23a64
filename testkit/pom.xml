<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tenantmeter</groupId>
    <artifactId>tenantmeter</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tenantmeter-testkit</artifactId>
  <description>For tests only: the worked cases, a slow reference and seeded event generators.</description>

  <dependencies>
    <dependency>
      <groupId>io.tenantmeter</groupId>
      <artifactId>tenantmeter-schemas</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tenantmeter</groupId>
      <artifactId>tenantmeter-accounting</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>dependency-direction</id>
            <goals><goal>enforce</goal></goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <excludes><exclude>io.tenantmeter</exclude></excludes>
                  <includes>
                    <include>io.tenantmeter:tenantmeter-schemas</include>
                    <include>io.tenantmeter:tenantmeter-accounting</include>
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
