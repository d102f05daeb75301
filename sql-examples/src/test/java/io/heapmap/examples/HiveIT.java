package io.heapmap.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.launcher.Project;
import io.heapmap.launcher.sql.HiveSession;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The released jar in a Hive that knows it only by ADD JAR. */
class HiveIT {
    @AutoClose
    private static HiveSession hive;

    @TempDir
    private static Path data;

    @BeforeAll
    static void start() throws IOException {
        hive = HiveSession.start();
    }

    @TestFactory
    Stream<DynamicTest> examples() throws IOException {
        return Examples.on(hive, data);
    }

    @TestFactory
    List<DynamicTest> manual() throws IOException {
        return Manual.on(hive, data);
    }

    @Test
    void jarIsAddedAndNotOnTheClassPath() throws IOException {
        assertThat(Sql.run(hive, "LIST JARS")).singleElement().asString().endsWith("heapmap-hive.jar");

        String classPath = Sql.run(hive, "SET system:java.class.path").getFirst();
        assertThat(classPath.substring(classPath.indexOf('=') + 1).split(File.pathSeparator))
                .filteredOn(entry -> entry.startsWith(Project.root().toString()) || entry.contains("io/heapmap"))
                .containsExactly(
                        Project.root().resolve("embedded-hive/target/classes").toString());
    }
}
