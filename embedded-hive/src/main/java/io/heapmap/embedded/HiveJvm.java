package io.heapmap.embedded;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What a JVM needs to run {@link EmbeddedHive}. Usable without Hive on the class path. */
public final class HiveJvm {
    private HiveJvm() {}

    /** The lines of {@code hive-jvm.options}, which also serves as a {@code java @file}. */
    public static List<String> options() throws IOException {
        try (InputStream in = HiveJvm.class.getResourceAsStream("/hive-jvm.options")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        }
    }
}
