package io.heapmap.trino;

import static io.heapmap.trino.TestingTrino.newDirectory;
import static io.heapmap.trino.TestingTrino.register;
import static io.heapmap.trino.TestingTrino.rows;
import static io.heapmap.trino.TestingTrino.sessionWith;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.testing.HadoopMapFile;
import io.trino.testing.QueryFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.junit.jupiter.api.Test;

/** While files are replaced, a query gives the answer of one version of them or says what happened; never a mixture. */
final class ReplacedFilesTest {
    private static final int ROUNDS = 8;

    private final Path table = newDirectory();
    private final Path versions = newDirectory();

    /** A statement, and the rows that it gives on each version. */
    private record Query(String sql, List<List<Long>> first, List<List<Long>> second) {}

    @Test
    void shapes() throws Exception {
        Path first = Files.createDirectory(versions.resolve("first"));
        Path second = Files.createDirectory(versions.resolve("second"));
        Files.writeString(first.resolve("points"), "1,1\n".repeat(20_000));
        Files.writeString(second.resolve("points"), "9,9\n".repeat(30_000));

        checkWhileReplacing(
                first,
                second,
                "point",
                new Query("CALL system.refresh_master('default', '%s')", List.of(), List.of()),
                new Query("SELECT count(*) FROM %s", row(20_000), row(30_000)),
                new Query("SELECT count(*) FROM %s WHERE x1 > 5", row(0), row(30_000)),
                new Query("SELECT CAST(sum(y1) AS bigint) FROM %s", row(20_000), row(270_000)));
    }

    /** The three files are replaced one by one, so the filter and index are at times those of the other data. */
    @Test
    void mapFile() throws Exception {
        HadoopMapFile writer = new HadoopMapFile(IntWritable.class, LongWritable.class);
        Path even = writer.write(versions.resolve("even"), 5000, n -> new IntWritable(2 * n), _ -> new LongWritable(2));
        Path odd =
                writer.write(versions.resolve("odd"), 6000, n -> new IntWritable(2 * n + 1), _ -> new LongWritable(3));
        HadoopMapFile.dropChecksums(versions);

        checkWhileReplacing(
                even,
                odd,
                null,
                new Query("SELECT sum(value) FROM %s", row(10_000), row(18_000)),
                new Query("SELECT sum(value) FROM %s WHERE key IN (700, 9000, 4001)", row(4), row(3)),
                new Query("SELECT sum(value) FROM %s WHERE key BETWEEN 9990 AND 10009", row(10), row(30)));
    }

    private void checkWhileReplacing(Path first, Path second, String shape, Query... queries) throws Exception {
        install(first);
        String name = register(table.toString(), shape);
        AtomicBoolean done = new AtomicBoolean();
        try (ExecutorService background = Executors.newSingleThreadExecutor()) {
            Future<Void> replacing = background.submit(() -> {
                Random random = new Random(7);
                for (int turn = 0; !done.get(); turn++) {
                    install(turn % 2 == 0 ? second : first);
                    Thread.sleep(random.nextInt(20, 300));
                }
                return null;
            });
            try {
                for (int round = 0; round < ROUNDS; round++) {
                    List.of(queries).forEach(query -> checkOneVersionOrClearError(query, name));
                }
            } finally {
                done.set(true);
            }
            replacing.get();
        }
        install(second);
        for (Query query : queries) {
            assertThat(run(query, name)).as(query.sql()).isEqualTo(query.second());
        }
    }

    private static void checkOneVersionOrClearError(Query query, String name) {
        try {
            assertThat(run(query, name)).as(query.sql()).isIn(query.first(), query.second());
        } catch (QueryFailedException e) {
            assertThat(e).hasMessageContaining("was changed or removed");
        }
    }

    private static List<List<Object>> run(Query query, String name) {
        return rows(sessionWith("split_size", "16kB"), query.sql().formatted(name));
    }

    private void install(Path version) throws IOException {
        for (String name : version.toFile().list()) {
            Path staged = Files.copy(version.resolve(name), table.resolve("_staged"));
            Files.move(staged, table.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static List<List<Long>> row(long value) {
        return List.of(List.of(value));
    }
}
