package io.heapmap.hive.table;

import static io.heapmap.hive.table.HiveTables.counter;
import static io.heapmap.hive.table.HiveTables.create;
import static io.heapmap.hive.table.HiveTables.onTez;
import static io.heapmap.hive.table.HiveTables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.embedded.HiveResult;
import io.heapmap.table.Metric;
import io.heapmap.testing.ReferenceData;
import java.io.File;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HdfsTableTest {
    @Test
    void readsAllThreeFormats(@TempDir File storage) throws IOException {
        Path countriesSource = new Path(ReferenceData.path("heap/countries").toUri());
        Path usersSource = new Path(ReferenceData.path("mapfiles/job_output").toUri());
        try (MiniDFSCluster cluster = new MiniDFSCluster.Builder(new Configuration(), storage).build()) {
            FileSystem hdfs = cluster.getFileSystem();
            hdfs.copyFromLocalFile(countriesSource, new Path("/countries"));
            hdfs.copyFromLocalFile(usersSource, new Path("/users"));
            String master = create(hdfs.getUri() + "/countries/_master.heap");
            String countries = create(hdfs.getUri() + "/countries", "shape=osm", "trust_index=true");
            String users = create(hdfs.getUri() + "/users");

            HiveResult result = onTez(Stream.of(
                    "SELECT 'master', sum(record_count) FROM " + master,
                    "SELECT 'window', count(*) FROM %s WHERE x2 >= 0 AND y2 >= 40 AND x1 <= 20 AND y1 <= 55"
                            .formatted(countries),
                    "SELECT key, value FROM %s WHERE key = 'user-00042'".formatted(users)));

            assertThat(result.rows())
                    .containsExactlyInAnyOrder(row("master", 177L), row("window", 22L), row("user-00042", 42L));
            assertThat(counter(result, Metric.RECORDS_SKIPPED)).isPositive();
            assertThat(counter(result, Metric.KEYS_REJECTED_BY_BLOOM)).isPositive();
        }
    }
}
