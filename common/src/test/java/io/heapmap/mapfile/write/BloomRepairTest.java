package io.heapmap.mapfile.write;

import static io.heapmap.mapfile.Queries.STORAGE;
import static io.heapmap.mapfile.Queries.keys;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapmap.mapfile.Queries;
import io.heapmap.table.Metric;
import io.heapmap.table.TableSpec;
import io.heapmap.testing.HadoopMapFile;
import io.heapmap.testing.ReferenceData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class BloomRepairTest {
    @TempDir
    private Path directory;

    @Test
    void replacesALyingFilterAndNothingElse() throws IOException {
        Path part = ReferenceData.copy("mapfiles/bloom_hadoop_1_0_4", directory);
        FileTime longAgo = FileTime.fromMillis(1000);
        Files.setLastModifiedTime(part.resolve("data"), longAgo);
        Files.setLastModifiedTime(part.resolve("index"), longAgo);
        Queries queries = new Queries(part);
        assertThat(queries.files("bloom")).containsExactly("untrusted");
        assertThat(keysThatHadoopFinds(part)).isEqualTo(3);

        assertThat(repair(part)).isOne();

        assertThat(keysThatHadoopFinds(part)).isEqualTo(3000);
        assertThat(queries.files("bloom")).containsExactly("ok");
        assertThat(Writes.names(part)).containsExactly("bloom", "data", "index");
        assertThat(Files.getLastModifiedTime(part.resolve("data"))).isEqualTo(longAgo);
        assertThat(Files.getLastModifiedTime(part.resolve("index"))).isEqualTo(longAgo);
        assertThat(repair(part)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"array", "set", "descending", "nutch_crawldb", "nutch_2006_crawldb"})
    void givesAFilterToAnyKindOfMapFile(String name) throws IOException {
        Path location = ReferenceData.copy("mapfiles/" + name, directory);

        assertThat(repair(location)).isOne();

        assertThat(new Queries(location).files("bloom")).containsExactly("ok");
    }

    @Test
    void rebuildsOnlyThePartsThatNeedIt() throws IOException {
        Path location = ReferenceData.copy("mapfiles/job_output", directory);
        Files.delete(location.resolve("part-r-00001/bloom"));
        Files.write(location.resolve("part-r-00002/bloom"), new byte[100]);

        assertThat(repair(location)).isEqualTo(2);

        Queries queries = new Queries(location);
        assertThat(queries.rows(keys("user-00042"))).hasSize(1);
        assertThat(queries.metric(Metric.KEYS_REJECTED_BY_BLOOM)).isEqualTo(3);
    }

    @Test
    void keepsTheOldFilterIfTheDataIsDamaged() throws IOException {
        Path part = ReferenceData.copy("mapfiles/bloom_hadoop_1_0_4", directory);
        byte[] data = Files.readAllBytes(part.resolve("data"));
        Files.write(part.resolve("data"), Arrays.copyOf(data, data.length - 3));

        assertThatThrownBy(() -> repair(part)).hasMessageContainingAll("/data at offset", "cut short");

        assertThat(part.resolve("bloom"))
                .hasSameBinaryContentAs(ReferenceData.path("mapfiles/bloom_hadoop_1_0_4/bloom"));
    }

    @Test
    void refusesAKeyThatHadoopCannotHash() throws IOException {
        new HadoopMapFile(NullWritable.class, Text.class)
                .withoutBloom()
                .write(directory, 1, i -> NullWritable.get(), i -> new Text("value"));

        assertThatThrownBy(() -> repair(directory)).hasMessageContaining("has a key of no bytes");
    }

    private static int repair(Path location) throws IOException {
        return BloomRepair.run(STORAGE, new TableSpec("mapfile", location.toString(), Map.of()));
    }

    private static int keysThatHadoopFinds(Path part) throws IOException {
        int found = 0;
        try (BloomMapFile.Reader reader =
                new BloomMapFile.Reader(new org.apache.hadoop.fs.Path(part.toUri()), new Configuration())) {
            for (int i = 0; i < 3000; i++) {
                found += reader.get(new Text("key-%06d".formatted(2 * i)), new Text()) == null ? 0 : 1;
            }
        }
        return found;
    }
}
