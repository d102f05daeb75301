package io.heapmap.storage;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In the locations, ~ stands for the test's directory. The check only compares names and contacts no host. */
class AllowedLocationsTest {
    @TempDir
    Path root;

    private AllowedLocations allowed;

    @BeforeEach
    void makeLinks() throws IOException {
        Path data = Files.createDirectory(root.resolve("data"));
        Files.createSymbolicLink(data.resolve("inside"), Files.createDirectory(data.resolve("parks")));
        Files.createSymbolicLink(data.resolve("outside"), Files.createDirectory(root.resolve("data-private")));
        Files.createSymbolicLink(data.resolve("dangling"), root.resolve("not-yet"));
        Files.createSymbolicLink(root.resolve("alias"), data);
        allowed = new AllowedLocations(
                new Configuration(false),
                List.of("file://" + root.resolve("alias") + "/", "hdfs://localhost/geo", "s3://lake/geo"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "~/data",
                "file:~/data/parks/",
                "file://~/alias/inside/new/file",
                "~/data/x/../parks",
                "hdfs://LOCALHOST/geo/a",
                "hdfs://localhost:8020/geo",
                "s3://lake/geo",
                "s3a://lake/geo/a:b@c"
            })
    void allows(String location) {
        assertThatCode(() -> check(location)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "~",
                "~/data-private",
                "~/data/../data-private",
                "~/data/outside",
                "~/data/outside/new/file",
                "~/data/dangling",
                "/../..",
                "hdfs://localhost",
                "hdfs://localhost/geography",
                "hdfs://localhost/geo/../etc",
                "hdfs://localhost:9000/geo",
                "webhdfs://localhost/geo",
                "s3://lake",
                "s3://lake/geo-private",
                "s3://lake/geo/../geo-private",
                "s3://lake-private/geo",
                "hdfs://lake/geo"
            })
    void refuses(String location) {
        assertThatThrownBy(() -> check(location)).hasMessageContaining("outside heapmap.locations");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "parks", "../parks", "file:parks"})
    void wantsAnAbsoluteLocation(String location) {
        assertThatThrownBy(() -> check(location)).hasMessageContaining("nor an absolute path");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3://KEY:hunter2@lake/geo", "s3a://KEY:hun/ter2@lake/geo"})
    void refusesAPasswordWithoutRepeatingIt(String location) {
        assertThatThrownBy(() -> check(location))
                .hasMessageContaining("password")
                .hasMessageNotContaining("ter2");
    }

    @Test
    void namesTheRootsAsTheyAreTyped() {
        allowed = new AllowedLocations(new Configuration(false), List.of("/my data", "hdfs://localhost/100% geo"));

        assertThatThrownBy(() -> check("/other")).hasMessageContaining("[file:///my data, hdfs://localhost/100% geo]");
    }

    @Test
    void allowsAPartThatACommitIsMoving() throws Exception {
        Path part = Files.createDirectory(root.resolve("data/part"));
        FutureTask<Path> commits = new FutureTask<>(() -> {
            for (int move = 0; move < 10_000; move++) {
                Files.move(Files.move(part, part.resolveSibling("_hidden")), part);
            }
            return part;
        });
        new Thread(commits).start();

        try {
            while (!commits.isDone()) {
                assertThatCode(() -> check("~/data/part")).doesNotThrowAnyException();
            }
        } finally {
            commits.get();
        }
    }

    private void check(String location) throws IOException {
        allowed.check(Locations.parse(location.replace("~", root.toString())));
    }
}
