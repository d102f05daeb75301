package io.heapmap.trino.write;

import static io.heapmap.trino.TestingTrino.assertFails;
import static io.heapmap.trino.TestingTrino.execute;
import static io.heapmap.trino.TestingTrino.newDirectory;
import static io.heapmap.trino.TestingTrino.newName;
import static io.heapmap.trino.TestingTrino.rows;
import static io.heapmap.trino.TestingTrino.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A directory that heapmap wrote, of which someone has deleted a part. */
final class MissingPartsTest {
    private final Path directory = newDirectory();
    private final String table = newName("left");

    @ParameterizedTest
    @CsvSource({"geoparquet, false", "csv, false", "geojson, false", "geoparquet, true", "csv, true"})
    void whatIsLeftIsReadAsTheErrorAdvisesAndTheLossIsListed(String format, boolean partitioned) throws IOException {
        String written = newName("written");
        execute(
                "CREATE TABLE %s WITH (format = '%s', location = '%s'%s) AS SELECT 'POINT (1 2)' AS geometry, 'a' AS day"
                        .formatted(written, format, directory, partitioned ? ", partitioned_by = 'day'" : ""));
        String lost = (String) value("SELECT filename FROM " + written);
        execute("INSERT INTO %s (geometry, day) VALUES ('POINT (3 4)', 'b')".formatted(written));
        if (partitioned) {
            MoreFiles.deleteRecursively(directory.resolve("day=a"));
        } else {
            Files.delete(directory.resolve(lost));
        }
        assertFails("SELECT * FROM " + written).hasMessageContaining("set ignore_missing_files = true");
        assertFails("SELECT * FROM TABLE(system.read(location => '%s'))".formatted(directory))
                .hasMessageContaining("set ignore_missing_files = true");

        execute(
                "CALL system.register_table(schema_name => 'default', table_name => '%s', location => '%s', ignore_missing_files => true)"
                        .formatted(table, directory));

        assertThat(value("SELECT geometry FROM " + table)).isEqualTo("POINT (3 4)");
        assertThat(rows("SELECT status, filename = '%s' FROM \"%s$files\"".formatted(lost, table)))
                .containsExactlyInAnyOrder(List.of("missing", true), List.of("fresh", false));
    }
}
