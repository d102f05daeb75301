<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.heapmap</groupId>
        <artifactId>heapmap-parent</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>heapmap-launcher</artifactId>
    <description>What ./heapmap runs; never shipped</description>

</project>
