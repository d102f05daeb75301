package io.heapmap.trino.mapfile;

import static io.heapmap.trino.TestingTrino.analyzed;
import static io.heapmap.trino.TestingTrino.assertFails;
import static io.heapmap.trino.TestingTrino.metric;
import static io.heapmap.trino.TestingTrino.rows;
import static io.heapmap.trino.TestingTrino.sessionWith;
import static io.heapmap.trino.TestingTrino.value;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.testing.ReferenceData;
import io.heapmap.trino.TestingTrino;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ReferenceMapFilesReadTest {
    @ParameterizedTest
    @CsvSource({
        "bloom_plain, none, ok",
        "bloom_record_deflate, deflate, ok",
        "bloom_block_deflate, deflate, ok",
        "bloom_block_gzip, gzip, ok",
        "bloom_block_bzip2, bzip2, ok",
        "bloom_block_snappy, snappy, ok",
        "bloom_jenkins, none, ok",
        "bloom_hadoop_1_0_4, none, untrusted"
    })
    void aJoinFindsEveryEvenKeyAndNoOddOne(String directory, String codec, String bloom) {
        String table = register(directory);

        assertThat(rows("""
                        SELECT count(*), count_if(value = format('value-%%d', n / 2))
                        FROM %s JOIN (SELECT n, format('key-%%06d', n) AS wanted FROM UNNEST(sequence(0, 5999)) AS t (n))
                        ON key = wanted""".formatted(table))).containsExactly(List.of(3000L, 3000L));
        assertThat(rows("SELECT filename, key_class, codec, bloom FROM \"%s$files\"".formatted(table)))
                .containsExactly(List.of(directory, "org.apache.hadoop.io.Text", codec, bloom));
    }

    @Test
    void theLyingFilterLosesNoKeyOfAList() {
        String keys = IntStream.range(0, 3000)
                .mapToObj(i -> "'key-%06d'".formatted(2 * i))
                .collect(Collectors.joining(", "));

        assertThat(value("SELECT count(*) FROM %s WHERE key IN (%s)".formatted(register("bloom_hadoop_1_0_4"), keys)))
                .isEqualTo(3000L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "bloom_duplicates; key = 7; 1000",
                "bloom_duplicates; key <> 7; 297",
                "bloom_duplicates; key = 7 OR key IS NULL OR key < -48; 1006",
                "bloom_empty; key = 'a' OR value = ''; 0",
                "job_output; key LIKE 'user-0004%'; 10",
                "job_output; key IN ('user-00042', 'user-03999', 'user-04000') AND value > 42; 1",
                "array; key >= 990 AND value = 'item-' || CAST(key AS varchar); 10",
                "set; key BETWEEN -3 AND 7.5; 4",
                "set; key IN (-1500, -1, 3, 4294967296); 2",
                "descending; key IN (0, 500, 999, 1000); 3",
                "descending; key >= 100 AND key < 400; 300",
                "nutch_crawldb; key > 'http'; 10",
                "nutch_2006_crawldb; key >= 'http://ant.apache.org/'; 472",
                "nutch_2006_crawldb; key = 'http://ant.apache.org/'; 1"
            })
    void aPredicateGivesTheSameRowsAsAScan(String directory, String predicate, int count) {
        String query =
                "SELECT * FROM TABLE(system.read(location => '%s')) WHERE %s".formatted(location(directory), predicate);

        assertThat(comparable(rows(sessionWith("split_size", "5kB"), query)))
                .hasSize(count)
                .isEqualTo(comparable(rows(sessionWith("pushdown_enabled", "false"), query)));
    }

    @Test
    void aCrawlsValuesAreBytesAndItsUrlsAreFound() {
        String table = register("nutch_crawldb");
        String url = (String) value("SELECT max(key) FROM " + table);

        assertThat(rows("SELECT typeof(key), typeof(value) FROM %s WHERE key = '%s'".formatted(table, url)))
                .containsExactly(List.of("varchar", "varbinary"));
    }

    @Test
    void aLookupInAJobsOutputSkipsTheOtherParts() {
        String query = "SELECT value, \"$path\" FROM %s WHERE key = 'user-00042'".formatted(register("job_output"));

        assertThat(rows(query)).singleElement().satisfies(row -> {
            assertThat(row.get(0)).isEqualTo(42L);
            assertThat((String) row.get(1)).matches(".*/job_output/part-r-0000[0-3]/data");
        });
        String plan = analyzed(query);
        assertThat(metric(plan, "filesSkipped")).isEqualTo(3);
        assertThat(metric(plan, "keysRejectedByBloom")).isEqualTo(3);
        assertThat(metric(plan, "seeks")).isOne();
    }

    @Test
    void cutDataIsAnErrorThatNamesTheFile() throws IOException {
        Path part = ReferenceData.copy("mapfiles/bloom_block_gzip", TestingTrino.newDirectory());
        String table = TestingTrino.register(part.toString(), null);
        byte[] data = Files.readAllBytes(part.resolve("data"));

        Files.write(part.resolve("data"), Arrays.copyOf(data, data.length / 2));

        assertFails("SELECT count(*) FROM " + table).hasMessageContaining(part + "/data at offset");
    }

    private static String location(String directory) {
        return "file://" + ReferenceData.path("mapfiles/" + directory);
    }

    private static String register(String directory) {
        return TestingTrino.register(location(directory), null);
    }

    /** Sorted, and with binary values by their content. */
    private static List<String> comparable(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> Arrays.deepToString(row.toArray()))
                .sorted()
                .toList();
    }
}
