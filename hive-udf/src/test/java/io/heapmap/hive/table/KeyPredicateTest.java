package io.heapmap.hive.table;

import static io.heapmap.hive.table.HiveTables.create;
import static io.heapmap.hive.table.HiveTables.fetch;
import static io.heapmap.hive.table.HiveTables.withoutPushdown;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.testing.CountingFileSystem;
import io.heapmap.testing.HadoopMapFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hive's own evaluation of a predicate is the oracle for what is pushed down, on files from Hadoop's writer. */
class KeyPredicateTest {
    @TempDir
    Path directory;

    private String select;

    @Test
    void text() throws IOException {
        write(
                Text.class,
                Stream.concat(
                        Stream.of("", "7", "7.0", "a", "a ", "a%b", "a_b", "ab", "b", "é", "\uFFFC", "😀")
                                .map(Text::new),
                        Stream.concat(
                                Stream.of(new Text(new byte[] {'c', (byte) 0xFF})),
                                IntStream.range(0, 100).mapToObj(i -> new Text("key-" + i)))));
        assertPushed(
                "key = ''", "'b' > key", "key > '\uFFFC'", "key LIKE 'a_b'", "key LIKE 'a\\\\%%'", "key LIKE 'é%'");
        assertPushed("key BETWEEN 'a' AND 'ab'", "key NOT BETWEEN 'a' AND 'z'", "key = 'a' OR key >= 'é'");
        assertSameAsScan("key = 7", "key = CAST('a' AS char(2))", "key IN ('b', 'c\uFFFD')", "key LIKE '%b'");
        assertSameAsScan("key = 'a' OR value = 5", "key NOT IN ('a', 'b')", "key IN ('a', NULL)", "upper(key) = 'A'");
    }

    @Test
    void longs() throws IOException {
        long big = 1L << 53;
        write(
                LongWritable.class,
                Stream.concat(
                                Stream.of(Long.MIN_VALUE, big, big + 1, Long.MAX_VALUE),
                                IntStream.range(-50, 50).mapToObj(i -> (long) i))
                        .map(LongWritable::new));
        assertPushed("key = 7", "key IN (-1, 9007199254740993)", "key >= 48 AND key < 9223372036854775807");
        assertSameAsScan(
                "CAST(key AS double) = 9007199254740992D",
                "key IN (1, 2.0, 2.5)",
                "key > 48.5",
                "key BETWEEN 1 AND 2.5");
    }

    @Test
    void integers() throws IOException {
        write(IntWritable.class, IntStream.range(-50, 50).mapToObj(IntWritable::new));
        assertPushed("key = -7", "key <= -49");
        assertSameAsScan("key < 4294967296", "key IN (1, 4294967298)", "CAST(key AS boolean) = false");
    }

    @Test
    void theOracleReallyScans() throws IOException {
        write(IntWritable.class, IntStream.range(0, 1000).mapToObj(IntWritable::new));
        assertThat(withoutPushdown(() -> dataBytesRead("key = 7")))
                .isGreaterThanOrEqualTo(directory.resolve("data").toFile().length());
    }

    @Test
    void shorts() throws IOException {
        write(ShortWritable.class, IntStream.range(-50, 50).mapToObj(i -> new ShortWritable((short) i)));
        assertPushed("key = -7");
        assertSameAsScan("key < 65536");
    }

    @Test
    void bytes() throws IOException {
        write(ByteWritable.class, IntStream.range(-50, 50).mapToObj(i -> new ByteWritable((byte) i)));
        assertPushed("key IN (-7, 7)");
    }

    @Test
    void booleans() throws IOException {
        write(BooleanWritable.class, Stream.of(false, true).map(BooleanWritable::new));
        assertSameAsScan("key = true", "key < true");
    }

    @Test
    void doubles() throws IOException {
        write(DoubleWritable.class, floating().map(DoubleWritable::new));
        assertPushed("key = 0", "key = 0.1", "key BETWEEN -0.0D AND 0.25");
        assertSameAsScan("key > 40", "key <= -0.0D", "key = CAST('NaN' AS double)", "key = CAST(0.25 AS float)");
    }

    @Test
    void floats() throws IOException {
        write(FloatWritable.class, floating().map(value -> new FloatWritable(value.floatValue())));
        assertPushed("key = CAST(0.1 AS float)");
        assertSameAsScan("key = 0.1", "key > 0.1D AND key < 1", "key IN (0, 0.25)");
    }

    @Test
    void binary() throws IOException {
        write(BytesWritable.class, IntStream.range(0, 256).mapToObj(i -> new BytesWritable(new byte[] {(byte) i, 0})));
        assertPushed("key = unhex('8000')");
        assertSameAsScan("key > unhex('7F')");
    }

    private static Stream<Double> floating() {
        return Stream.concat(
                Stream.of(Double.NEGATIVE_INFINITY, -0.0, 0.1, 0.25, Double.POSITIVE_INFINITY, Double.NaN),
                IntStream.range(-50, 50).mapToObj(i -> (double) i));
    }

    private <K extends WritableComparable<?>> void write(Class<K> type, Stream<K> unsorted) throws IOException {
        List<K> keys = unsorted.sorted().toList();
        new HadoopMapFile(type, IntWritable.class)
                .indexInterval(4)
                .write(directory, keys.size(), keys::get, IntWritable::new);
        select = "SELECT * FROM " + create(CountingFileSystem.location(directory)) + " WHERE ";
    }

    /** The predicates give the rows of a scan, and read less than it does. */
    private void assertPushed(String... predicates) {
        assertSameAsScan(predicates);
        for (String predicate : predicates) {
            assertThat(dataBytesRead(predicate))
                    .as(predicate)
                    .isLessThan(directory.resolve("data").toFile().length());
        }
    }

    private void assertSameAsScan(String... predicates) {
        for (String predicate : predicates) {
            assertThat(positions(fetch(select + predicate)))
                    .as(predicate)
                    .isEqualTo(positions(withoutPushdown(() -> fetch(select + predicate))));
        }
    }

    private long dataBytesRead(String predicate) {
        CountingFileSystem.reset(directory);
        assertThat(fetch(select + predicate)).as(predicate).isNotEmpty();
        return CountingFileSystem.bytesRead(directory.resolve("data"));
    }

    private static List<Object> positions(List<List<Object>> rows) {
        return rows.stream().map(row -> row.get(1)).toList();
    }
}
