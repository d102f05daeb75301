package io.heapmap.mapfile.write;

import static io.heapmap.mapfile.Queries.keys;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.mapfile.Queries;
import io.heapmap.mapfile.Sample;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.table.ColumnType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.ArrayFile;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SetFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

final class HadoopReadsWhatWeWriteTest {
    private static final Configuration HADOOP = new Configuration();
    private static final List<String> CODECS = List.of("none", "deflate", "gzip", "bzip2", "snappy", "lz4", "zstd");
    private static final List<WritableType> TYPES = List.of(
            WritableType.TEXT,
            WritableType.LONG,
            WritableType.INT,
            WritableType.SHORT,
            WritableType.BYTE,
            WritableType.DOUBLE,
            WritableType.FLOAT,
            WritableType.BOOLEAN,
            WritableType.BYTES);
    private static final int ROWS = 150;

    @TempDir
    private Path directory;

    static Stream<Arguments> typesAndCodecs() {
        return TYPES.stream().flatMap(type -> CODECS.stream().map(codec -> Arguments.of(type, codec)));
    }

    @ParameterizedTest
    @MethodSource("typesAndCodecs")
    void everyReaderFindsEveryKey(WritableType type, String codec) throws IOException {
        Random random = new Random(type.ordinal());
        TreeMap<Sample, Sample> records = new TreeMap<>(Sample::compareAsHadoop);
        for (int i = 0; i < ROWS; i++) {
            records.put(Sample.random(type, random), Sample.random(type, random));
        }
        List<Sample> keys = List.copyOf(records.keySet());
        List<Sample> values = List.copyOf(records.values());
        List<List<Object>> pairs = IntStream.range(0, keys.size())
                .mapToObj(i -> List.of(keys.get(i).cell(), values.get(i).cell()))
                .toList();
        List<List<Object>> positions = IntStream.range(0, keys.size())
                .mapToObj(i -> List.of((long) i, values.get(i).cell()))
                .toList();
        // To SQL, and so in a set, the two zeros are one key.
        List<Sample> members =
                keys.stream().filter(key -> !key.cell().equals(-0.0)).toList();
        ColumnType column = type.columnType();
        FileSystem local = FileSystem.getLocal(HADOOP);

        try (MapFile.Reader bloom = new BloomMapFile.Reader(write("bloom", codec, pairs, column, column), HADOOP);
                MapFile.Reader map = new MapFile.Reader(write("map", codec, pairs, column, column), HADOOP);
                ArrayFile.Reader array = new ArrayFile.Reader(
                        local,
                        write("array", codec, positions, ColumnType.BIGINT, column)
                                .toString(),
                        HADOOP);
                SetFile.Reader set = new SetFile.Reader(
                        local,
                        write(
                                        "set",
                                        codec,
                                        members.stream()
                                                .map(key -> List.of(key.cell()))
                                                .toList(),
                                        column)
                                .toString(),
                        HADOOP)) {
            assertThat(((BloomMapFile.Reader) bloom).getBloomFilter()).isNotNull();
            for (int i = 0; i < keys.size(); i++) {
                WritableComparable<?> key = keys.get(i).writable();
                // Compared as text, since a NaN does not equal itself.
                String value = values.get(i).writable().toString();
                assertThat(bloom.get(key, blank(type))).hasToString(value);
                assertThat(map.get(key, blank(type))).hasToString(value);
                assertThat(array.get(i, blank(type))).hasToString(value);
            }
            for (Sample member : members) {
                assertThat(set.seek(member.writable())).isTrue();
            }
        }
    }

    @ParameterizedTest
    @FieldSource("CODECS")
    void seeksAmongManyBlocksAndValuesLongerThanACodecsBuffer(String codec) throws IOException {
        Random random = new Random(1);
        List<byte[]> values = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            values.add(new byte[i == 1500 ? 300_000 : random.nextInt(100)]);
            random.nextBytes(values.get(i));
        }
        List<List<Object>> rows = IntStream.range(0, values.size())
                .mapToObj(i -> List.<Object>of((long) i, new String(values.get(i), StandardCharsets.ISO_8859_1)))
                .toList();

        try (MapFile.Reader reader =
                new BloomMapFile.Reader(write("bloom", codec, rows, ColumnType.BIGINT, ColumnType.VARBINARY), HADOOP)) {
            for (int i = values.size() - 1; i > 0; i -= 1499) {
                assertThat(reader.get(new LongWritable(i), new BytesWritable()))
                        .isEqualTo(new BytesWritable(values.get(i)));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"BIGINT, 0.005", "INTEGER, 0.005", "VARCHAR, 0.005", "BIGINT, 0.3", "VARCHAR, 0.05", "INTEGER, 0.0005"})
    void aFilterOfAThousandKeysHasTheErrorRateAskedFor(ColumnType type, double rate) throws IOException {
        Writes writes = Writes.below(directory, Map.of("bloom_error_rate", Double.toString(rate)));
        writes.commit(
                writes.create(type, ColumnType.BIGINT),
                LongStream.range(0, 1000)
                        .mapToObj(i -> List.<Object>of(type == ColumnType.VARCHAR ? "key-" + i : i, i))
                        .toList());

        int probes = (int) (200 / rate);
        int admitted = 0;
        try (BloomMapFile.Reader reader = new BloomMapFile.Reader(writes.onlyPart(), HADOOP)) {
            for (int i = 1000; i < 1000 + probes; i++) {
                WritableComparable<?> absent = switch (type) {
                    case VARCHAR -> new Text("key-" + i);
                    case INTEGER -> new IntWritable(i);
                    default -> new LongWritable(i);
                };
                admitted += reader.probablyHasKey(absent) ? 1 : 0;
            }
        }
        assertThat((double) admitted / probes).isBetween(rate / 1.5, rate * 1.5);
    }

    /** Writes sorted rows in a random order, and checks that our own reader returns them too. */
    private org.apache.hadoop.fs.Path write(String kind, String codec, List<List<Object>> rows, ColumnType... types)
            throws IOException {
        Writes writes = Writes.below(
                directory.resolve(kind), Map.of("kind", kind, "compression", codec, "index_interval", "7"));
        List<List<Object>> shuffled = new ArrayList<>(rows);
        Collections.shuffle(shuffled, new Random(0));
        writes.commit(writes.create(types), shuffled);

        Queries queries = new Queries(writes.location());
        assertThat(queries.all()).isEqualTo(rows);
        assertThat(queries.files("codec")).containsExactly(codec);
        assertThat(queries.files("index")).containsExactly("ok");
        assertThat(queries.files("bloom")).containsExactly(kind.equals("bloom") ? "ok" : "none");
        return writes.onlyPart();
    }

    private static Writable blank(WritableType type) {
        return ReflectionUtils.newInstance(type.writableClass(), HADOOP);
    }
}
