package io.heapmap.trino;

import static io.trino.testing.TestingSession.testSessionBuilder;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Key;
import io.trino.metadata.HandleResolver;
import io.trino.server.PluginClassLoader;
import io.trino.server.PluginManager;
import io.trino.spi.Plugin;
import io.trino.testing.QueryRunner;
import io.trino.testing.StandaloneQueryRunner;
import java.io.IOException;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The zip that users unpack in Trino's plugin directory. */
class ShippedZipIT {
    private static final String ZIP = System.getProperty("heapmap.zip");

    /** Trino's own classes, other than its libraries for plugins, and the packages that it shares with a plugin. */
    private static final Pattern ENGINE = Pattern.compile(
            "io/trino/(?!plugin/base/|annotation/|cache/|matching/|filesystem/|memory/context/|hive/thrift/)|io/airlift/slice/|com/fasterxml/jackson/annotation/|io/opentelemetry/(api|context)/(?!incubator/)");

    private static final Pattern TEST_CODE = Pattern.compile(
            "org/(junit|assertj|mockito)/|io/heapmap/(testing/|.*(Test|IT)\\.class)|.*/(MiniDFSCluster|MiniKdc)\\.class");

    @Test
    void holdsThePluginAndHadoopButNeitherTestCodeNorTheEngine() throws IOException {
        List<String> contents = new ArrayList<>();
        try (ZipFile zip = new ZipFile(ZIP)) {
            for (ZipEntry file :
                    zip.stream().filter(entry -> !entry.isDirectory()).toList()) {
                assertThat(file.getName()).matches("heapmap/[^/]+\\.jar");
                try (ZipInputStream jar = new ZipInputStream(zip.getInputStream(file))) {
                    for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                        contents.add(entry.getName());
                    }
                }
            }
        }

        assertThat(contents)
                .containsOnlyOnce(
                        "META-INF/services/io.trino.spi.Plugin",
                        "io/heapmap/format/TableFormats.class",
                        "org/apache/hadoop/hdfs/DistributedFileSystem.class")
                .filteredOn(name -> name.endsWith(".class"))
                .filteredOn(name -> ENGINE.matcher(name).lookingAt()
                        || TEST_CODE.matcher(name).lookingAt())
                .isEmpty();
    }

    @Test
    @DisabledIfSystemProperty(
            named = "heapmap.zip",
            matches = ".*/heapmap-trino-476-.*",
            disabledReason = "sql-examples runs it in a real server")
    void worksInTheClassLoaderThatTrinoGivesAPlugin(@TempDir Path directory) throws IOException {
        List<URL> jars = new ArrayList<>();
        try (FileSystem zip = FileSystems.newFileSystem(Path.of(ZIP));
                DirectoryStream<Path> files = Files.newDirectoryStream(zip.getPath("heapmap"))) {
            for (Path jar : files) {
                jars.add(Files.copy(jar, directory.resolve(jar.getFileName().toString()))
                        .toUri()
                        .toURL());
            }
        }
        Path data = Files.createDirectory(directory.resolve("data"));
        Path points = Files.writeString(data.resolve("points.csv"), "1,2\n3,4\n");

        try (PluginClassLoader loader = PluginManager.createClassLoader("heapmap", jars);
                QueryRunner trino = new StandaloneQueryRunner(testSessionBuilder()
                        .setCatalog("heapmap")
                        .setSchema("default")
                        .build())) {
            Plugin plugin = ServiceLoader.load(Plugin.class, loader).findFirst().orElseThrow();
            assertThat(plugin.getClass().getClassLoader()).isSameAs(loader);
            trino.getCoordinator().getInstance(Key.get(HandleResolver.class)).registerClassLoader(loader);
            trino.installPlugin(plugin);
            trino.createCatalog(
                    "heapmap",
                    "heapmap",
                    Map.of("heapmap.locations", data.toString(), "heapmap.metadata-dir", directory + "/metadata"));

            trino.execute("""
                    CREATE TABLE published WITH (format = 'mapfile', compression = 'zstd', location = '%s/published') AS
                    SELECT x1 AS key, geometry AS value FROM TABLE(system.read(location => '%s', shape => 'point'))""".formatted(data, points));
            assertThat(trino.execute("SELECT st_file_mbr(value).y2 FROM published WHERE key = 3")
                            .getOnlyValue())
                    .isEqualTo(4.0);

            // Trino's list of versions governs the libraries for reference systems too. This meridian has x = 500,000.
            trino.execute("""
        CREATE TABLE projected WITH (crs = 'EPSG:32631', location = '%s/projected') AS
        SELECT st_transform('POINT (3 50)', 'EPSG:4326', 'EPSG:32631') AS geometry""".formatted(data));
            assertThat(trino.execute(
                                    "SELECT round(x1, 6) FROM TABLE(system.read(location => '%s/projected', to_crs => 'EPSG:4326'))"
                                            .formatted(data))
                            .getOnlyValue())
                    .isEqualTo(3.0);
            assertThat(trino.execute("SELECT round(x1) FROM projected").getOnlyValue())
                    .isEqualTo(500_000.0);
        }
    }
}
