package io.heapmap.mapfile;

import static io.heapmap.mapfile.Queries.keys;
import static io.heapmap.mapfile.Queries.range;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Range;
import io.heapmap.HeapmapException;
import io.heapmap.table.Filter;
import io.heapmap.table.Scan;
import io.heapmap.table.Value;
import io.heapmap.testing.HadoopMapFile;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The module's tests run in a heap of 256 MB. */
final class DamagedFilesTest {
    private static final Map<String, UnaryOperator<byte[]>> HARMS = Map.of(
            "emptied", bytes -> new byte[0],
            "cut in its header", bytes -> Arrays.copyOf(bytes, 20),
            "cut in half", bytes -> Arrays.copyOf(bytes, bytes.length / 2),
            "cut by a byte", bytes -> Arrays.copyOf(bytes, bytes.length - 1),
            "zeroed", bytes -> new byte[bytes.length],
            "zeroed from the middle", bytes -> Arrays.copyOf(Arrays.copyOf(bytes, bytes.length / 2), bytes.length));

    @TempDir
    private Path directory;

    @ParameterizedTest
    @CsvSource({
        "bloom, NONE, 300",
        "bloom, NONE, 10000",
        "bloom, BLOCK, 10000",
        "index, NONE, 300",
        "index, RECORD, 3000",
        "index, BLOCK, 10000"
    })
    void aDamagedOrMissingFilterOrIndexLosesNoRow(String name, CompressionType compression, int count)
            throws IOException {
        Path file = Users.write(Users.writer(compression), directory, count).resolve(name);
        byte[] sound = Files.readAllBytes(file);

        for (Map.Entry<String, UnaryOperator<byte[]>> harm : HARMS.entrySet()) {
            Files.write(file, harm.getValue().apply(sound));
            assertThat(assertLosesNoRow(count).files(name)).as(harm.getKey()).containsExactly("untrusted");
        }
        Files.delete(file);
        assertThat(assertLosesNoRow(count).files(name)).containsExactly("none");
    }

    @ParameterizedTest
    @CsvSource({"bloom, NONE, 9999", "bloom, BLOCK, 9999", "bloom, NONE, 5000", "index, NONE, 5000"})
    void aFilterOrIndexLeftFromAShorterVersionLosesNoRow(String name, CompressionType compression, int oldCount)
            throws IOException {
        Path old = Users.write(Users.writer(compression), directory.resolve("_old"), oldCount);
        Users.write(Users.writer(compression), directory, Users.MANY);

        Files.copy(old.resolve(name), directory.resolve(name), StandardCopyOption.REPLACE_EXISTING);

        assertLosesNoRow(Users.MANY);
    }

    @ParameterizedTest
    @EnumSource
    void cutOrZeroedDataIsAnError(CompressionType compression) throws IOException {
        Path data = Users.write(Users.writer(compression), directory, 3000).resolve("data");
        byte[] sound = Files.readAllBytes(data);

        for (UnaryOperator<byte[]> harm : HARMS.values()) {
            Files.write(data, harm.apply(sound));
            assertUnreadable(Filter.ALL, "at offset");
            assertUnreadable(keys(Users.key(5998)), "at offset");
        }
    }

    @ParameterizedTest
    @EnumSource
    void dataCutBetweenRecordsIsAnErrorByItsIndex(CompressionType compression) throws IOException {
        Path data = Users.write(Users.writer(compression), directory, 3000).resolve("data");
        LongWritable position = new LongWritable();
        try (SequenceFile.Reader index = new SequenceFile.Reader(
                new Configuration(),
                SequenceFile.Reader.file(
                        new org.apache.hadoop.fs.Path(directory.resolve("index").toUri())))) {
            for (int entry = 0; entry < 5; entry++) {
                index.next(new Text(), position);
            }
        }

        Files.write(data, Arrays.copyOf(Files.readAllBytes(data), (int) position.get()));

        assertUnreadable(Filter.ALL, "at offset " + position + ": it ends there");
        assertUnreadable(keys(Users.key(5998)), "it is cut short");
    }

    @Test
    void aChangedByteIsAnErrorWhereThereIsAChecksum() throws IOException {
        Users.writer(CompressionType.NONE).write(directory, 100, i -> new Text(Users.key(i)), i -> new Text("sound"));

        edit("sound", "wrong");

        assertUnreadable(Filter.ALL, "do not match their checksum");
    }

    @Test
    void aLengthLargerThanTheFileIsAnError() throws IOException {
        Path data =
                Users.write(Users.writer(CompressionType.NONE), directory, 3).resolve("data");
        byte[] bytes = Files.readAllBytes(data);
        int record = new String(bytes, ISO_8859_1).indexOf(Users.key(2)) - 9;

        Files.write(
                data, ByteBuffer.wrap(bytes).putInt(record, Integer.MAX_VALUE).array());

        assertUnreadable(Filter.ALL, "2147483647 bytes should follow");
    }

    @Test
    void aValueThatExpandsPastTheLimitIsAnError() throws IOException {
        // Zeros that are written a piece at a time, so that the test does not hold them either.
        new HadoopMapFile(Text.class, Zeros.class)
                .compression(CompressionType.RECORD, DefaultCodec.class)
                .write(directory, 1, i -> new Text("key"), i -> new Zeros());

        assertUnreadable(Filter.ALL, "expands past the limit of 67108864 bytes");
        assertThat(new Queries(directory).keysOnly(Filter.ALL)).containsExactly("key");
    }

    @Test
    void anUnknownCodecIsAnError() throws IOException {
        Users.write(Users.writer(CompressionType.BLOCK), directory, 3);

        edit("DefaultCodec", "UnknownCodec");

        assertUnreadable(Filter.ALL, "its codec org.apache.hadoop.io.compress.UnknownCodec is unknown");
    }

    @Test
    void partsWithDifferentClassesAreAnError() throws IOException {
        Users.write(Users.writer(CompressionType.NONE), directory.resolve("part-0"), 3);
        new HadoopMapFile(Text.class, BytesWritable.class)
                .write(directory.resolve("part-1"), 1, i -> new Text("key"), i -> new BytesWritable());

        for (Filter filter : List.of(Filter.ALL, keys("absent"))) {
            assertThatThrownBy(() -> new Queries(directory).rows(filter))
                    .hasMessageContainingAll("part-1/data has", "BytesWritable", "the table's first part has");
        }
    }

    @Test
    void aPartWithoutDataIsAnError() throws IOException {
        Users.write(Users.writer(CompressionType.NONE), directory.resolve("part-0"), 3);
        Files.createDirectory(directory.resolve("_logs"));
        Files.writeString(directory.resolve("README"), "Users");
        assertThat(new Queries(directory).all()).hasSize(3);

        Files.createDirectory(directory.resolve("part-1"));

        assertThatThrownBy(new Queries(directory)::all).hasMessageContaining("part-1 is not a map file");
    }

    /** Versions 5 and 4 lack the metadata, and 4 the codec's name too. */
    @ParameterizedTest
    @CsvSource({"5, NONE", "5, BLOCK", "4, RECORD", "4, BLOCK"})
    void olderVersionsAreNotTakenForDamage(char version, CompressionType compression) throws IOException {
        Users.write(Users.writer(compression), directory, 500);
        Files.delete(directory.resolve("index"));
        String codec = compression == CompressionType.NONE ? "\0\0" : "*" + DefaultCodec.class.getName();

        edit("SEQ\6", "SEQ" + (char) (version - '0'));
        edit(codec + "\0\0\0\0", version == '5' ? codec : "");

        assertLosesNoRow(500);
    }

    private Queries assertLosesNoRow(int count) throws IOException {
        Queries queries = new Queries(directory);
        List<List<Object>> rows = Users.rows(count);
        assertThat(queries.rows(Filter.ALL, 100_000)).isEqualTo(rows);
        assertThat(queries.rows(keys(IntStream.range(0, count).mapToObj(i -> Value.of(Users.key(2 * i)))), 100_000))
                .isEqualTo(rows);
        assertThat(queries.rows(range(Range.atLeast(Value.of(Users.key(count))))))
                .isEqualTo(rows.subList(count / 2, count));
        return queries;
    }

    private void assertUnreadable(Filter filter, String cause) {
        for (long splitSize : new long[] {Scan.ONE_SPLIT, 10_000}) {
            assertThatThrownBy(() -> new Queries(directory).rows(filter, splitSize))
                    .isInstanceOf(HeapmapException.class)
                    .hasMessageContainingAll(directory.resolve("data").toString(), cause);
        }
    }

    private void edit(String from, String to) throws IOException {
        Path data = directory.resolve("data");
        String content = Files.readString(data, ISO_8859_1);
        int at = content.indexOf(from);
        Files.writeString(data, content.substring(0, at) + to + content.substring(at + from.length()), ISO_8859_1);
    }

    /** Three hundred megabytes, of a class that the reader does not know. */
    static final class Zeros extends BytesWritable {
        @Override
        public void write(DataOutput out) throws IOException {
            byte[] megabyte = new byte[1 << 20];
            for (int i = 0; i < 300; i++) {
                out.write(megabyte);
            }
        }
    }
}
