package io.heapmap.hive.table;

import static io.heapmap.hive.SharedHive.execute;
import static io.heapmap.hive.table.HiveTables.create;
import static io.heapmap.hive.table.HiveTables.createWithColumns;
import static io.heapmap.hive.table.HiveTables.fetch;
import static io.heapmap.hive.table.HiveTables.list;
import static io.heapmap.hive.table.HiveTables.row;
import static io.heapmap.hive.table.HiveTables.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapmap.embedded.EmbeddedHive;
import io.heapmap.hive.SharedHive;
import io.heapmap.testing.ReferenceData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** INSERT into map files, with Hadoop's readers as the oracle. */
class InsertTest {
    @TempDir
    Path root;

    @Test
    void insertsEveryBranchOfAUnionAndOverwrites() throws IOException {
        Path directory = root.resolve("users");
        String users = create(ReferenceData.path("mapfiles/job_output"));
        String table =
                createWithColumns("(value bigint, key string)", directory.toString(), "format=mapfile", "kind=bloom");
        assertThat(fetch("SELECT * FROM " + table)).isEmpty();

        // As on a cluster, where this adds steps around the commit.
        with("hive.stats.autogather=true", () -> execute("""
                INSERT INTO %s SELECT value, key FROM %s WHERE value < 100
                UNION ALL SELECT value, upper(key) FROM %<s WHERE value < 50
                UNION ALL SELECT count(*), 'all' FROM %<s""".formatted(table, users)));

        assertThat(fetch("SELECT 1 FROM " + table)).hasSize(151);
        assertThat(lookUpInEveryPart(directory, "USER-00042")).containsExactly(42L);
        assertThat(lookUpInEveryPart(directory, "all")).containsExactly(4000L);

        execute("INSERT OVERWRITE TABLE %s SELECT -value, key FROM %<s WHERE key = 'all'".formatted(table));
        assertThat(fetch("SELECT * FROM " + table)).containsExactly(row(-4000L, "all"));
        assertThat(lookUpInEveryPart(directory, "all")).containsExactly(-4000L);
        assertThat(list(root)).containsExactly(directory);
    }

    @Test
    void rowsFromSeveralTasksReachThePartsInWhichHadoopLooks() throws IOException {
        Path directory = root.resolve("hashed");
        String users = create(ReferenceData.path("mapfiles/job_output"));
        String table =
                createWithColumns("(key string, value bigint)", directory.toString(), "format=mapfile", "partitions=3");

        execute("INSERT INTO %s SELECT * FROM %s UNION ALL SELECT 'all', count(*) FROM %<s".formatted(table, users));

        Configuration configuration = new Configuration();
        MapFile.Reader[] parts =
                MapFileOutputFormat.getReaders(new org.apache.hadoop.fs.Path(directory.toUri()), configuration);
        assertThat(parts).hasSize(3);
        for (int user = 0; user <= 4000; user += 40) {
            Text key = new Text(user == 4000 ? "all" : "user-%05d".formatted(user));
            assertThat(MapFileOutputFormat.getEntry(parts, new HashPartitioner<>(), key, new LongWritable()))
                    .isEqualTo(new LongWritable(user));
        }
        for (MapFile.Reader part : parts) {
            part.close();
        }
    }

    @Test
    void jsonValuesKeepEveryType() {
        String location = root.resolve("json").toString();
        String table = createWithColumns(
                "(key int, name string, open boolean, area double, day date, seen timestamp, fare decimal(9,2), big decimal(30,1))",
                location,
                "format=mapfile",
                "value_format=json");

        execute("""
                INSERT INTO %s VALUES (1, 'Café "Zoë"', true, 0.1, '1969-12-31', '1969-12-31 23:59:59.000001', -1.5,
                12345678901234567890123.4), (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL)""".formatted(table));

        assertThat(fetch("""
                        SELECT name, open, area, string(day), string(seen), string(fare), string(big)
                        FROM %s WHERE key IN (1, 2)""".formatted(table)))
                .containsExactly(
                        row(
                                "Café \"Zoë\"",
                                true,
                                0.1,
                                "1969-12-31",
                                "1969-12-31 23:59:59.000001",
                                "-1.50",
                                "12345678901234567890123.4"),
                        row(null, null, null, null, null, null, null));
        assertThat(fetch("SELECT get_json_object(value, '$.name') FROM %s WHERE key = 1"
                        .formatted(create(location, "value_format=writable"))))
                .containsExactly(row("Café \"Zoë\""));
        assertThat(fetch("SELECT name, area FROM %s WHERE key = 1".formatted(create(location))))
                .containsExactly(row("Café \"Zoë\"", 0.1));
    }

    @Test
    void aStatementThatFailsOrOnlyExplainsLeavesNothing() throws IOException {
        Path directory = root.resolve("users");
        String columns = "(key string, value bigint)";
        String table = createWithColumns(columns, directory.toString(), "format=mapfile", "kind=map");
        String other = createWithColumns(columns, root.resolve("other").toString(), "format=mapfile", "kind=map");
        String users = create(ReferenceData.path("mapfiles/job_output"));
        List<Path> before = list(directory);

        try (EmbeddedHive session = SharedHive.anotherSession(Map.of())) {
            session.execute("EXPLAIN INSERT INTO %s SELECT * FROM %s".formatted(table, users));
            // The first branch has finished its part by the time that the second fails.
            assertThatThrownBy(() -> session.execute(
                            "INSERT INTO %s SELECT * FROM %s UNION ALL SELECT CAST(NULL AS string), count(*) FROM %<s"
                                    .formatted(table, users)))
                    .hasMessageContaining("NULL");
            assertThatThrownBy(() -> session.execute(
                            "FROM %s INSERT INTO %s SELECT * INSERT INTO %s SELECT *".formatted(users, table, other)))
                    .hasMessageContaining("can have only one INSERT");
            assertThat(session.execute("SELECT * FROM " + table).rows()).isEmpty();
        }
        assertThat(list(directory)).isEqualTo(before);
        assertThat(list(root)).containsExactly(root.resolve("other"), directory);
    }

    @Test
    void aTableIsNotMadeInsideAnother() throws IOException {
        Files.writeString(root.resolve("a.csv"), "lon,lat\n1,2\n");
        String outer = create(root);

        assertThatThrownBy(() -> createWithColumns(
                        "(key string)", "file://" + root.resolve("inner"), "format=mapfile", "kind=set"))
                .hasMessageContainingAll("is inside", outer);
        assertThat(list(root)).containsExactly(root.resolve("a.csv"));
    }

    private static List<Long> lookUpInEveryPart(Path directory, String key) throws IOException {
        List<Long> found = new ArrayList<>();
        for (Path part : list(directory)) {
            if (part.getFileName().toString().startsWith("part-")) {
                try (BloomMapFile.Reader reader =
                        new BloomMapFile.Reader(new org.apache.hadoop.fs.Path(part.toUri()), new Configuration())) {
                    LongWritable value = new LongWritable();
                    if (reader.get(new Text(key), value) != null) {
                        found.add(value.get());
                    }
                }
            }
        }
        return found;
    }
}
