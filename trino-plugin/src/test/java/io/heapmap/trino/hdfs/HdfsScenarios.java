package io.heapmap.trino.hdfs;

import static io.heapmap.trino.TestingTrino.execute;
import static io.heapmap.trino.TestingTrino.metric;
import static io.heapmap.trino.TestingTrino.newCatalog;
import static io.heapmap.trino.TestingTrino.newName;
import static io.heapmap.trino.TestingTrino.rows;
import static io.heapmap.trino.TestingTrino.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapmap.table.Metric;
import io.heapmap.testing.ReferenceData;
import io.heapmap.trino.TestingTrino;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must work on any HDFS, with the catalog's metadata directory on it too. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class HdfsScenarios {
    private static final String WINDOW = " WHERE x2 >= 0 AND y2 >= 40 AND x1 <= 20 AND y1 <= 55";

    /** By default, closing a file waits 400 ms for its last block's report. */
    private static final Map<String, String> SMALL_CLUSTER = Map.of(
            "dfs.replication", "1",
            "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "5",
            "dfs.client.block.write.locateFollowingBlock.retries", "12");

    /** Outside the checkout, since the cluster does not start below a path with a space. */
    @TempDir
    static File blocks;

    MiniDFSCluster cluster;
    FileSystem hdfs;
    String schema;
    private Map<String, String> catalogProperties;

    /** Starts the cluster, and a catalog that knows it only by a configuration file and the given properties. */
    void start(Configuration server, Map<String, String> client, Map<String, String> properties) throws IOException {
        java.nio.file.Path directory = TestingTrino.newDirectory();
        SMALL_CLUSTER.forEach(server::set);
        cluster = new MiniDFSCluster.Builder(server, blocks)
                .numDataNodes(2)
                .hosts(new String[] {"localhost", "127.0.0.1"})
                .build();
        hdfs = cluster.getFileSystem();

        Configuration site = new Configuration(false);
        client.forEach(site::set);
        site.set("fs.defaultFS", hdfs.getUri().toString());
        SMALL_CLUSTER.forEach(site::set);
        java.nio.file.Path siteFile = directory.resolve("site.xml");
        try (var out = Files.newOutputStream(siteFile)) {
            site.writeXml(out);
        }
        catalogProperties = new HashMap<>(properties);
        catalogProperties.put("heapmap.hadoop.config-files", siteFile.toString());
        catalogProperties.put("heapmap.locations", hdfs.getUri() + "/data");
        catalogProperties.put("heapmap.metadata-dir", hdfs.getUri() + "/metadata");
        schema = newSchema(Map.of());
    }

    @AfterAll
    void stopCluster() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void readsMastersAndShapes() throws IOException {
        Path countries = upload("heap/countries");
        String master = register(countries, "");
        String shapes = schema + "." + newName("countries");
        execute(
                "CREATE TABLE %s (x1 double, y1 double, x2 double, y2 double) WITH (format = 'shapes', shape = 'osm', trust_index = true, location = '%s')"
                        .formatted(shapes, countries.toUri().getPath()));

        assertThat(value("SELECT sum(record_count) FROM " + master)).isEqualTo(177L);
        assertThat(value("SELECT count(*) FROM " + shapes + WINDOW)).isEqualTo(22L);
        assertThat(counted("SELECT * FROM " + shapes + WINDOW, Metric.FILES_SKIPPED))
                .isPositive();
    }

    @Test
    void writesAndReadsGeoParquet() throws IOException {
        String table = schema + "." + newName("countries");
        execute("CREATE TABLE %s WITH (location = '%s') AS SELECT name, geometry FROM %s"
                .formatted(
                        table, newLocation(), register(upload("gis/geoparquet/natural-earth_countries.parquet"), "")));
        assertThat(value("SELECT name FROM " + table + " WHERE x1 > 5 AND x2 < 7 AND y1 > 49"))
                .isEqualTo("Luxembourg");
    }

    @Test
    void readsGisFiles() throws IOException {
        Path gis = upload("gis");
        for (String file : List.of("shapefile/naturalearth_lowres.shp", "flatgeobuf/countries.fgb")) {
            assertThat(value("SELECT name FROM " + register(new Path(gis, file), "")
                            + " WHERE x1 > 5 AND x2 < 7 AND y1 > 49"))
                    .isEqualTo("Luxembourg");
        }
        assertThat(value(
                        "SELECT sum(col_int64) FROM " + register(new Path(gis, "geopackage/test_gpkg_nulls.gpkg"), "")))
                .isEqualTo(6L);
    }

    @Test
    void readsMapFilesAndRepairsTheirFilters() throws IOException {
        Path old = upload("mapfiles/bloom_hadoop_1_0_4");
        String table = register(old, "");
        assertThat(value("SELECT value FROM " + table + " WHERE key = 'key-000084'"))
                .isEqualTo("value-42");

        call("build_bloom", table);

        assertThat(counted("SELECT * FROM " + table + " WHERE key = 'key-000085'", Metric.KEYS_REJECTED_BY_BLOOM))
                .isEqualTo(1);
        try (BloomMapFile.Reader reader = new BloomMapFile.Reader(old, hdfs.getConf())) {
            assertThat(reader.get(new Text("key-000084"), new Text())).hasToString("value-42");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void refreshesTheMasterAsSpatialHadoopWroteIt(boolean onWorkers) throws IOException {
        Path countries = upload("heap/countries");
        Path master = new Path(countries, "_master.heap");
        // An existing master must be replaced, which a plain rename on HDFS refuses to do.
        hdfs.create(master, true).close();
        String table = register(countries, ", shape => 'osm'");

        if (onWorkers) {
            execute("ANALYZE " + table);
        } else {
            call("refresh_master", table);
        }

        try (InputStream written = hdfs.open(master)) {
            assertThat(written.readAllBytes())
                    .isEqualTo(Files.readAllBytes(ReferenceData.path("heap/countries/_master.heap")));
        }
        assertThat(names(countries))
                .filteredOn(name -> name.matches("[._].*"))
                .containsExactly("_heapmap.json", "_master.heap");
        assertThat(rows("SELECT DISTINCT status FROM " + table.replaceFirst("\\w+$", "\"$0\\$files\"")))
                .containsExactly(List.of("fresh"));
    }

    @Test
    void analyzesAJobsMapFiles() throws IOException {
        Path job = upload("mapfiles/job_output");
        String table = register(job, "");
        String key = (String) value("SELECT max(key) FROM " + table);

        execute("ANALYZE " + table);

        String lookup = "SELECT key FROM %s WHERE key = '%s'".formatted(table, key);
        assertThat(value(lookup)).isEqualTo(key);
        assertThat(counted(lookup, Metric.FILES_SKIPPED)).isEqualTo(3);
        assertThat(names(new Path(job, "part-r-00000"))).contains("_heapmap.lookup", "bloom", "data", "index");
    }

    @Test
    void writesMapFilesThatHadoopReads() throws IOException {
        Path location = newLocation();
        String table = schema + "." + newName("users");
        String users = "SELECT 'user-' || CAST(n AS varchar) AS key, n AS value FROM UNNEST(sequence(%d, %d)) AS t(n)";
        execute("CREATE TABLE %s WITH (format = 'mapfile', location = '%s') AS %s"
                .formatted(table, location, users.formatted(1, 50)));
        execute("INSERT INTO " + table + " " + users.formatted(51, 100));

        long sum = 0;
        for (FileStatus part : hdfs.listStatus(location, path -> path.getName().startsWith("part-"))) {
            try (BloomMapFile.Reader reader = new BloomMapFile.Reader(part.getPath(), hdfs.getConf())) {
                for (int user = 1; user <= 100; user++) {
                    LongWritable found = (LongWritable) reader.get(new Text("user-" + user), new LongWritable());
                    sum += found == null ? 0 : found.get();
                }
            }
        }
        assertThat(sum).isEqualTo(100 * 101 / 2);
        assertThat(value("SELECT value FROM " + table + " WHERE key = 'user-75'"))
                .isEqualTo(75L);
    }

    @Test
    void sharesDefinitionsThroughTheMetadataDirectory() throws IOException {
        String table = register(upload("heap/rivers"), "");
        String inSecondCatalog = table.replace(schema, newSchema(Map.of()));
        assertThat(value("SELECT record_count FROM " + inSecondCatalog)).isEqualTo(13L);

        execute("DROP TABLE " + inSecondCatalog);
        assertThatThrownBy(() -> value("SELECT * FROM " + table)).hasMessageContaining("does not exist");
    }

    @Test
    void refusesALocationOutsideTheCatalogs() {
        assertThatThrownBy(() -> register(new Path(hdfs.getUri() + "/metadata"), ""))
                .hasMessageContaining("heapmap.locations");
    }

    /** Creates, grows, optimizes and replaces a table, which {@code onHdfs} holds, and fails to create another. */
    void assertTakesEveryWrite(String inSchema, String location, Path onHdfs) throws IOException {
        String table = inSchema + "." + newName("numbers");
        String create = "CREATE TABLE %s WITH (location = '%s/%s', kind = '%s') AS SELECT BIGINT '1' key, 10 value";
        execute(create.formatted(table, location, "numbers", "bloom"));
        execute("INSERT INTO %s VALUES (2, 20)".formatted(table));
        execute("ALTER TABLE %s EXECUTE optimize".formatted(table));
        execute("CREATE OR REPLACE TABLE %1$s WITH (partitions = 2) AS SELECT key, value + 1 value FROM %1$s"
                .formatted(table));
        assertThatThrownBy(() -> execute(create.formatted(table + "_failed", location, "failed/deep", "array")
                        + " UNION ALL SELECT 0, 0 UNION ALL SELECT 3, 0"))
                .hasMessageContaining("2 is missing");

        assertThat(rows("TABLE " + table)).containsExactlyInAnyOrder(List.of(1L, 11), List.of(2L, 21));
        assertThat(names(new Path(onHdfs, "numbers")))
                .filteredOn(name -> !name.startsWith("_"))
                .hasSize(2);
        assertThat(names(onHdfs)).containsExactly("numbers");
    }

    /** As {@link #newSchema}, with more of Hadoop's settings. */
    String newSchema(Configuration settings, Map<String, String> overrides) throws IOException {
        java.nio.file.Path file = TestingTrino.newDirectory().resolve("more.xml");
        try (var out = Files.newOutputStream(file)) {
            settings.writeXml(out);
        }
        Map<String, String> properties = new HashMap<>(overrides);
        properties.put(
                "heapmap.hadoop.config-files", catalogProperties.get("heapmap.hadoop.config-files") + "," + file);
        return newSchema(properties);
    }

    /** The default schema of another catalog on this cluster. */
    String newSchema(Map<String, String> overrides) {
        Map<String, String> properties = new HashMap<>(catalogProperties);
        properties.putAll(overrides);
        return newCatalog(properties) + ".default";
    }

    Path newLocation() {
        return hdfs.makeQualified(new Path("/data", newName("directory")));
    }

    Path upload(String reference) throws IOException {
        Path target = newLocation();
        hdfs.copyFromLocalFile(new Path(ReferenceData.path(reference).toUri()), target);
        return target;
    }

    String register(Path location, String moreArguments) {
        String name = newName("table");
        execute("CALL %s.register_table(schema_name => 'default', table_name => '%s', location => '%s'%s)"
                .formatted(schema.replace(".default", ".system"), name, location, moreArguments));
        return schema + "." + name;
    }

    void call(String procedure, String table) {
        String[] names = table.split("\\.");
        execute("CALL %s.system.%s('%s', '%s')".formatted(names[0], procedure, names[1], names[2]));
    }

    List<String> names(Path directory) throws IOException {
        return Arrays.stream(hdfs.listStatus(directory))
                .map(status -> status.getPath().getName())
                .toList();
    }

    private static long counted(String query, Metric counter) {
        return metric(TestingTrino.analyzed(query), counter.label());
    }
}
