<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.heapmap</groupId>
        <artifactId>heapmap-parent</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>heapmap-hive</artifactId>
    <description>Hive functions and storage handler</description>

    <properties>
        <hive.oldest.version>4.1.0</hive.oldest.version>
        <hive.version>4.2.0</hive.version>
        <test.jvm.module>-Xmx2g @${maven.multiModuleProjectDirectory}/embedded-hive/src/main/resources/hive-jvm.options</test.jvm.module>
    </properties>

    <dependencies>
        <dependency>
            <groupId>io.heapmap</groupId>
            <artifactId>heapmap-common</artifactId>
            <exclusions>
                <!-- Hive brings its own Hadoop. -->
                <exclusion>
                    <groupId>org.apache.hadoop</groupId>
                    <artifactId>*</artifactId>
                </exclusion>
            </exclusions>
        </dependency>

        <!-- The code is compiled against the oldest Hive that it supports; Surefire swaps this one jar. -->
        <dependency>
            <groupId>org.apache.hive</groupId>
            <artifactId>hive-exec</artifactId>
            <version>${hive.oldest.version}</version>
            <scope>provided</scope>
            <exclusions>
                <exclusion>
                    <groupId>*</groupId>
                    <artifactId>*</artifactId>
                </exclusion>
            </exclusions>
        </dependency>
        <dependency>
            <groupId>io.heapmap</groupId>
            <artifactId>heapmap-embedded-hive</artifactId>
            <scope>provided</scope>
        </dependency>

        <dependency>
            <groupId>io.heapmap</groupId>
            <artifactId>heapmap-testing</artifactId>
            <scope>test</scope>
        </dependency>
    </dependencies>

    <build>
        <plugins>
            <plugin>
                <artifactId>maven-surefire-plugin</artifactId>
                <configuration>
                    <systemPropertyVariables>
                        <hive.version>${hive.version}</hive.version>
                    </systemPropertyVariables>
                    <classpathDependencyExcludes>org.apache.hive:hive-exec</classpathDependencyExcludes>
                    <additionalClasspathDependencies>
                        <dependency>
                            <groupId>org.apache.hive</groupId>
                            <artifactId>hive-exec</artifactId>
                            <version>${hive.version}</version>
                            <exclusions>
                                <exclusion>
                                    <groupId>*</groupId>
                                    <artifactId>*</artifactId>
                                </exclusion>
                            </exclusions>
                        </dependency>
                    </additionalClasspathDependencies>
                </configuration>
            </plugin>
            <plugin>
                <artifactId>maven-shade-plugin</artifactId>
                <version>3.6.1</version>
                <executions>
                    <execution>
                        <goals>
                            <goal>shade</goal>
                        </goals>
                        <configuration>
                            <!-- Beside the module's own jar, which other modules use with the libraries unmoved. -->
                            <outputFile>${project.build.directory}/dist/heapmap-hive-${project.version}.jar</outputFile>
                            <createDependencyReducedPom>false</createDependencyReducedPom>
                            <artifactSet>
                                <includes>
                                    <include>io.heapmap:heapmap-common</include>
                                    <include>io.airlift:aircompressor</include>
                                    <include>ch.randelshofer:*</include>
                                    <include>com.fasterxml.jackson.core:*</include>
                                    <include>com.github.ben-manes.caffeine:*</include>
                                    <include>com.google.guava:guava</include>
                                    <include>com.google.guava:failureaccess</include>
                                </includes>
                            </artifactSet>
                            <relocations>
                                <relocation>
                                    <pattern>ch.randelshofer</pattern>
                                    <shadedPattern>io.heapmap.shaded.randelshofer</shadedPattern>
                                </relocation>
                                <relocation>
                                    <pattern>com.fasterxml</pattern>
                                    <shadedPattern>io.heapmap.shaded.fasterxml</shadedPattern>
                                </relocation>
                                <relocation>
                                    <pattern>com.github.benmanes</pattern>
                                    <shadedPattern>io.heapmap.shaded.benmanes</shadedPattern>
                                </relocation>
                                <relocation>
                                    <pattern>com.google</pattern>
                                    <shadedPattern>io.heapmap.shaded.google</shadedPattern>
                                </relocation>
                                <relocation>
                                    <pattern>io.airlift</pattern>
                                    <shadedPattern>io.heapmap.shaded.airlift</shadedPattern>
                                </relocation>
                            </relocations>
                            <filters>
                                <filter>
                                    <artifact>*:*</artifact>
                                    <excludes>
                                        <exclude>module-info.class</exclude>
                                        <exclude>META-INF/MANIFEST.MF</exclude>
                                        <exclude>META-INF/maven/**</exclude>
                                        <exclude>META-INF/proguard/**</exclude>
                                        <exclude>META-INF/services/**</exclude>
                                        <exclude>META-INF/versions/**</exclude>
                                    </excludes>
                                </filter>
                            </filters>
                            <transformers>
                                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                                    <resource>META-INF/LICENSE</resource>
                                </transformer>
                                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                                    <resource>META-INF/NOTICE</resource>
                                </transformer>
                                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                                    <resource>META-INF/thirdparty-LICENSE</resource>
                                </transformer>
                            </transformers>
                        </configuration>
                    </execution>
                </executions>
            </plugin>
            <plugin>
                <artifactId>maven-resources-plugin</artifactId>
                <executions>
                    <execution>
                        <id>functions-beside-the-jar</id>
                        <phase>package</phase>
                        <goals>
                            <goal>copy-resources</goal>
                        </goals>
                        <configuration>
                            <outputDirectory>${project.build.directory}/dist</outputDirectory>
                            <resources>
                                <resource>
                                    <directory>src/main/resources</directory>
                                    <includes>
                                        <include>functions.sql</include>
                                    </includes>
                                </resource>
                            </resources>
                        </configuration>
                    </execution>
                </executions>
            </plugin>
        </plugins>
    </build>

    <profiles>
        <!-- Hive 4.2 needs Java 21, so a build on an older JDK runs Hive 4.1. -->
        <profile>
            <id>hive-4.1</id>
            <activation>
                <jdk>[17,21)</jdk>
            </activation>
            <properties>
                <hive.version>4.1.0</hive.version>
            </properties>
        </profile>
    </profiles>
</project>
