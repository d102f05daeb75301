package io.heapmap.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where Hadoop's file systems do other than one would think. */
class StorageTest {
    @TempDir
    Path directory;

    @Test
    void aListingDoesNotPassOverABrokenLink() throws IOException {
        Files.createSymbolicLink(directory.resolve("a.csv"), Files.createFile(directory.resolve("b.csv")));
        Files.createSymbolicLink(directory.resolve(".#lock"), directory.resolve("nowhere"));
        assertThat(list()).map(StoredFile::name).containsExactly("a.csv", "b.csv");

        Files.delete(directory.resolve("b.csv"));
        assertThatThrownBy(this::list).hasMessageContainingAll(directory + "/a.csv", "broken symbolic link");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aListingDoesNotPassOverANameInAnotherEncoding() throws IOException {
        Files.createFile(Path.of(URI.create(directory.toUri() + "m%FCnchen.csv")));
        assertThatThrownBy(this::list).hasMessageContainingAll("nchen.csv", "locale");
    }

    @ParameterizedTest
    @CsvSource({
        "/geo, hdfs://localhost:9000/geo",
        "hdfs:///geo, hdfs://localhost:9000/geo",
        "hdfs://localhost:9001/geo, hdfs://localhost:9001/geo",
        "file:///geo, file:/geo"
    })
    void onlyItsOwnSchemeGetsTheDefaultFileSystemsHost(String location, URI expected) {
        assertThat(Locations.qualify(Locations.parse(location), URI.create("hdfs://localhost:9000")))
                .isEqualTo(expected);
    }

    private List<StoredFile> list() throws IOException {
        return Storage.shared(new Configuration(false)).list(Locations.parse(directory.toString()));
    }
}
