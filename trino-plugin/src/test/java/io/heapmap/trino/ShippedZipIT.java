package io.heapmap.trino;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

/** The zip that users unpack in Trino's plugin directory. */
class ShippedZipIT {
    /** Trino's own classes, other than its libraries for plugins, and the packages that it shares with a plugin. */
    private static final Pattern ENGINE = Pattern.compile(
            "io/trino/(?!plugin/base/|annotation/|cache/|matching/)|io/airlift/slice/|com/fasterxml/jackson/annotation/|io/opentelemetry/(api|context)/(?!incubator/)");

    private static final Pattern TEST_CODE = Pattern.compile(
            "org/(junit|assertj|mockito)/|io/heapmap/(testing/|.*(Test|IT)\\.class)|.*/(MiniDFSCluster|MiniKdc)\\.class");

    @Test
    void holdsThePluginAndHadoopButNeitherTestCodeNorTheEngine() throws IOException {
        List<String> contents = new ArrayList<>();
        try (ZipFile zip = new ZipFile(System.getProperty("heapmap.zip"))) {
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
                        "io/heapmap/TableFormats.class",
                        "org/apache/hadoop/hdfs/DistributedFileSystem.class")
                .filteredOn(name -> name.endsWith(".class"))
                .filteredOn(name -> ENGINE.matcher(name).lookingAt()
                        || TEST_CODE.matcher(name).lookingAt())
                .isEmpty();
    }
}
