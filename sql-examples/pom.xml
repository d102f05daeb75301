<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.heapmap</groupId>
        <artifactId>heapmap-parent</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>heapmap-sql-examples</artifactId>
    <description>The examples, their sample data, and the tests that run them on real servers</description>

</project>
