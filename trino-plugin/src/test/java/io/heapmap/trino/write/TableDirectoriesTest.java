package io.heapmap.trino.write;

import static io.heapmap.trino.TestingTrino.assertFails;
import static io.heapmap.trino.TestingTrino.execute;
import static io.heapmap.trino.TestingTrino.newCatalog;
import static io.heapmap.trino.TestingTrino.newDirectory;
import static io.heapmap.trino.TestingTrino.newName;
import static io.heapmap.trino.TestingTrino.register;
import static io.heapmap.trino.TestingTrino.rows;
import static io.heapmap.trino.TestingTrino.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the locations, ~ stands for the test's directory. */
final class TableDirectoriesTest {
    private final Path root = newDirectory();
    private final String table = newName("table");

    @ParameterizedTest
    @CsvSource({
        "~/a, holds the rows of",
        "file:~/b/../a/, holds the rows of",
        "~/link, holds the rows of",
        "~/a/b, is inside",
        "~/link/new/_b, is inside"
    })
    void anotherTablesDirectoryIsNotWritten(String location, String cause) throws IOException {
        execute(write(table, "file://~/a", 100));
        Files.createSymbolicLink(root.resolve("link"), root.resolve("a"));

        assertFails(write(newName("other"), location, 1)).hasMessageContainingAll(cause, table);

        assertThat(value("SELECT count(*) FROM " + table)).isEqualTo(100L);
        execute(write(table, "~/link", 7));
        assertThat(value("SELECT count(*) FROM " + table)).isEqualTo(7L);
    }

    @Test
    void aWrittenDirectoryIsItsRecords() {
        execute(write(table, "~/a", 100));

        assertThat(value("SELECT count(*) FROM TABLE(system.read(location => '%s/a'))".formatted(root)))
                .isEqualTo(100L);
    }

    @Test
    void aTableOfNoRowsKeepsItsDirectory() {
        execute(write(table, "~/a", 0));

        assertFails(write(newName("other"), "~/a", 1)).hasMessageContaining("holds the rows of");
    }

    @Test
    void anotherCatalogsTableIsKnownByItsCommits() {
        execute(write(table, "~/a", 1));

        assertFails(write(newCatalog(Map.of()) + ".default.other", "~/a/b/c", 1))
                .hasMessageContaining("a table that heapmap wrote");
    }

    @Test
    void aTableIsNotWrittenAroundAnother() throws IOException {
        execute(write(table, "~/a/b", 1));
        MoreFiles.deleteRecursively(root.resolve("a"));

        assertFails(write(newName("other"), "~/a", 1)).hasMessageContainingAll("contains", table);
    }

    @Test
    void aTableOverAnotherProgramsFilesGainsNoDirectory() throws IOException {
        Files.writeString(root.resolve("a.csv"), "lon,lat\n1,2\n");
        String foreign = register(root.toString(), null);

        assertFails("CREATE TABLE %s (geometry varchar) WITH (format = 'csv', location = '%s/b')"
                        .formatted(table, root))
                .hasMessageContainingAll("is inside", foreign);
    }

    @Test
    void aPartitionMayBeWritten() {
        execute(write(table, "~/day=1", 2));
        String days = register(root.toString(), null);

        execute(write(newName("other"), "~/day=2", 3));

        assertThat(value("SELECT count(*) FROM " + days)).isEqualTo(5L);
        assertFails(write(newName("other"), "~/month=2", 1)).hasMessageContainingAll("is inside", days);
    }

    private String write(String name, String location, int rows) {
        return """
            CREATE OR REPLACE TABLE %s WITH (format = 'csv', location = '%s')
            AS SELECT id, 'POINT (1 2)' geometry FROM UNNEST(sequence(1, 100)) t (id) LIMIT %d""".formatted(name, location.replace("~", root.toString()), rows);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format = 'geoparquet'",
                "format = 'csv', partitioned_by = 'day'",
                "format = 'geojson'",
                "format = 'mapfile', value_format = 'json'"
            })
    void aDroppedTableIsGotBackByTheStatementThatItsRefusalPrints(String properties) {
        String name = "\"%s's\"".formatted(table);
        String create =
                "CREATE TABLE %s WITH (%s, location = '%s/it''s here') AS SELECT 7 key, DATE '2031-01-04' day, 'POINT (1 2)' geometry"
                        .formatted(name, properties, root);
        execute(create);
        List<List<Object>> written = rows("SELECT * FROM " + name);
        execute("DROP TABLE " + name);

        String refusal = assertFails(create).actual().getMessage();
        execute(refusal.substring(refusal.indexOf("CALL ")));

        assertThat(rows("SELECT * FROM " + name)).hasSize(1).isEqualTo(written);
    }
}
