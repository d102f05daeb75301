package io.heapmap.trino;

import static io.trino.testing.TestingSession.testSessionBuilder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.airlift.log.Level;
import io.airlift.log.Logging;
import io.heapmap.testing.CountingFileSystem;
import io.heapmap.testing.ReferenceData;
import io.trino.Session;
import io.trino.plugin.memory.MemoryPlugin;
import io.trino.spi.Plugin;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.MaterializedRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;

/**
 * One Trino for all tests of the JVM: a coordinator that runs no scans, two workers, and the catalogs {@code heapmap}
 * and {@code memory}, with the geospatial plugin where there is one. Tables may point into the reference data and into {@link #newDirectory}, also as {@code counted:}.
 */
public final class TestingTrino {
    /** As an override, this leaves a property as the plugin has it. */
    public static final String DEFAULT = "(default)";

    private static final boolean HAS_MEMORY_CONNECTOR = TestJars.TRINO_VERSION > 470;
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static final Path SCRATCH = scratch();
    private static final DistributedQueryRunner RUNNER = start();

    private TestingTrino() {}

    /** Only a released server has the geospatial plugin, and there is none of a later Trino. */
    public static boolean hasGeospatial() {
        return TestJars.TRINO_VERSION == 476;
    }

    public static DistributedQueryRunner runner() {
        return RUNNER;
    }

    /** An empty directory at which tables may point. */
    public static Path newDirectory() {
        try {
            return Files.createDirectories(SCRATCH.resolve("data").resolve(newName("directory")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String newName(String prefix) {
        return prefix + "_" + NAMES.incrementAndGet();
    }

    /** A name for a table of catalog {@code memory}. The test is skipped on a Trino for which that is not published. */
    public static String newMemoryTable(String prefix) {
        assumeTrue(HAS_MEMORY_CONNECTOR, "no memory connector");
        return "memory.default." + newName(prefix);
    }

    /** Adds a heapmap catalog with the usual properties, a metadata directory of its own, and the overrides. */
    public static String newCatalog(Map<String, String> overrides) {
        String name = newName("catalog");
        Map<String, String> properties = catalogProperties(name);
        properties.putAll(overrides);
        properties.values().removeIf(DEFAULT::equals);
        RUNNER.createCatalog(name, "heapmap", properties);
        return name;
    }

    /** The default session with one property of the {@code heapmap} catalog set. */
    public static Session sessionWith(String property, String value) {
        return Session.builder(RUNNER.getDefaultSession())
                .setCatalogSessionProperty("heapmap", property, value)
                .build();
    }

    public static void execute(String sql) {
        RUNNER.execute(sql);
    }

    public static List<List<Object>> rows(String sql) {
        return rows(RUNNER.getDefaultSession(), sql);
    }

    public static List<List<Object>> rows(Session session, String sql) {
        return RUNNER.execute(session, sql).getMaterializedRows().stream()
                .map(MaterializedRow::getFields)
                .toList();
    }

    public static Object value(String sql) {
        return RUNNER.execute(sql).getOnlyValue();
    }

    /** Asserts that a statement fails. */
    public static AbstractThrowableAssert<?, ? extends Throwable> assertFails(String sql) {
        return assertThatThrownBy(() -> execute(sql), "%s", sql);
    }

    /** Registers a new table and returns its name; {@code shape} is null for all but a shapes table. */
    public static String register(String location, String shape) {
        String name = newName("table");
        execute("CALL system.register_table('default', '%s', '%s', %s)"
                .formatted(name, location, shape == null ? "NULL" : "'" + shape + "'"));
        return name;
    }

    /** Runs a query, and returns its plan with the connector's metrics. */
    public static String analyzed(String query) {
        return (String) value("EXPLAIN ANALYZE VERBOSE " + query);
    }

    /** The sum of a connector metric over the scans in the output of EXPLAIN ANALYZE VERBOSE. */
    public static long metric(String plan, String label) {
        return Pattern.compile("'" + label + "' = \\D*(\\d+)")
                .matcher(plan)
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .sum();
    }

    private static Path scratch() {
        try {
            Path build = Files.createDirectories(Path.of("target").toAbsolutePath());
            return Files.createTempDirectory(build, "trino-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, String> catalogProperties(String catalog) {
        Map<String, String> properties = new HashMap<>(Map.of(
                "heapmap.locations",
                ReferenceData.andDirectory(SCRATCH.resolve("data"))
                        .flatMap(root -> Stream.of("file://" + root, CountingFileSystem.location(root)))
                        .collect(Collectors.joining(",")),
                "heapmap.metadata-dir",
                SCRATCH.resolve(catalog).toString(),
                "heapmap.sort-buffer-size",
                "1MB"));
        if (TestJars.TRINO_VERSION == 470) {
            properties.put("heapmap.side-tables-enabled", "true");
        }
        return properties;
    }

    private static DistributedQueryRunner start() {
        Logging.initialize().setLevel("io", Level.WARN);
        try {
            DistributedQueryRunner runner = DistributedQueryRunner.builder(testSessionBuilder()
                            .setCatalog("heapmap")
                            .setSchema("default")
                            .build())
                    .setWorkerCount(2)
                    .addCoordinatorProperty("node-scheduler.include-coordinator", "false")
                    .build();
            runner.installPlugin(new HeapmapPlugin());
            runner.createCatalog("heapmap", "heapmap", catalogProperties("heapmap"));
            if (HAS_MEMORY_CONNECTOR) {
                runner.installPlugin(new MemoryPlugin());
                runner.createCatalog("memory", "memory");
            }
            // Spatial tables and the functions must work on a server that has no Geometry type.
            runner.execute(
                    "CREATE TABLE no_geom WITH (location = '%s') AS SELECT '1,2' AS line, 'POINT (1 2)' AS geometry"
                            .formatted(SCRATCH.resolve("data/no_geom")));
            assertThat(runner.execute("SELECT st_file_mbr(line).x1, st_mbr('1,2').y1 FROM no_geom")
                            .getMaterializedRows()
                            .getFirst()
                            .getFields())
                    .containsExactly(1.0, 2.0);
            runner.execute(
                    "SELECT st_hilbert(geometry, 0, 0, 9, 9), st_transform(geometry, '4326', '4326') FROM no_geom WHERE false");
            runner.execute("DROP TABLE no_geom");
            if (hasGeospatial() && Files.exists(TestJars.GEOSPATIAL)) {
                installGeospatial(runner);
            }
            return runner;
        } catch (Exception e) {
            throw new IllegalStateException("Trino did not start", e);
        }
    }

    private static void installGeospatial(DistributedQueryRunner runner)
            throws IOException, ReflectiveOperationException {
        URL jar = TestJars.GEOSPATIAL.toUri().toURL();
        ClassLoader loader = new URLClassLoader(new URL[] {jar}, TestingTrino.class.getClassLoader());
        runner.installPlugin(loader.loadClass("io.trino.plugin.geospatial.GeoPlugin")
                .asSubclass(Plugin.class)
                .getConstructor()
                .newInstance());
    }
}
