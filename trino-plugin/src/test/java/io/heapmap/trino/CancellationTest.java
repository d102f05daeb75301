package io.heapmap.trino;

import static io.heapmap.trino.TestingTrino.execute;
import static io.heapmap.trino.TestingTrino.newDirectory;
import static io.heapmap.trino.TestingTrino.newName;
import static io.heapmap.trino.TestingTrino.register;
import static io.heapmap.trino.TestingTrino.rows;
import static io.heapmap.trino.TestingTrino.runner;
import static io.trino.testing.assertions.Assert.assertEventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapmap.testing.CountingFileSystem;
import io.trino.dispatcher.DispatchManager;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cancelled statement stops reading and closes its files. How soon is measured in the benchmarks. */
final class CancellationTest {
    private static final Path DIRECTORY = newDirectory();
    private static final Path FILE = DIRECTORY.resolve("points.gz");
    private static String table;

    /** Two billion points, in a few megabytes. */
    @BeforeAll
    static void writeLongFile() throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write("1,2\n".repeat(1_000_000).getBytes(UTF_8));
        }
        try (OutputStream out = Files.newOutputStream(FILE)) {
            for (int i = 0; i < 2000; i++) {
                member.writeTo(out);
            }
        }
        table = register(CountingFileSystem.location(DIRECTORY), "point");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(line) FROM %s",
                "SELECT * FROM %s WHERE x1 > 100",
                "ANALYZE %s",
                "CALL system.refresh_master('default', '%s')"
            })
    void readingStops(String statement) throws IOException {
        cancelOnceItReads(statement.formatted(table));
        assertThat(DIRECTORY.toFile().list()).containsExactly("points.gz");
    }

    @Test
    void aWriteLeavesNothing() throws IOException {
        Path location = newDirectory();
        String name = newName("cancelled");
        cancelOnceItReads("CREATE TABLE %s WITH (location = '%s') AS SELECT line key, x1 value FROM %s"
                .formatted(name, location, table));

        assertEventually(() -> assertThat(location).isEmptyDirectory());
        assertThat(rows("SHOW TABLES LIKE '%s'".formatted(name))).isEmpty();
    }

    private static void cancelOnceItReads(String sql) throws IOException {
        CountingFileSystem.reset(DIRECTORY);
        CompletableFuture<Void> running = CompletableFuture.runAsync(() -> execute(sql));
        assertEventually(() -> assertThat(CountingFileSystem.bytesRead(FILE)).isPositive());

        DispatchManager queries = runner().getCoordinator().getDispatchManager();
        queries.getQueries().stream()
                .filter(query -> query.getQuery().equals(sql))
                .forEach(query -> queries.cancelQuery(query.getQueryId()));

        assertThatThrownBy(running::join).hasMessageContaining("canceled");
        assertEventually(
                () -> assertThat(CountingFileSystem.stillOpen(DIRECTORY)).isZero());
        assertThat(CountingFileSystem.bytesRead(FILE)).isLessThan(Files.size(FILE) / 10);
    }
}
