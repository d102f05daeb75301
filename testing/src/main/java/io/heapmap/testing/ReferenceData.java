package io.heapmap.testing;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The reference data, which lives outside the project. A test that asks for it is skipped without it, except in CI. */
public final class ReferenceData {
    private ReferenceData() {}

    /** Where the data is looked for, whether or not it is there. */
    public static Path root() {
        return Path.of(System.getProperty("heapmap.data", "../../shared/data"))
                .toAbsolutePath()
                .normalize();
    }

    public static Path path(String relative) {
        if (!Files.isDirectory(root())) {
            String missing = "No reference data in " + root() + "; point -Dheapmap.data at it";
            assertFalse(Boolean.getBoolean("heapmap.data.required"), missing);
            abort(missing);
        }
        return root().resolve(relative);
    }

    /** The rows of a tab-separated file, by the names in its header. */
    public static List<Map<String, String>> table(String relative) {
        try {
            List<String> lines = Files.readAllLines(path(relative));
            String[] names = lines.get(0).split("\t", -1);
            return lines.stream()
                    .skip(1)
                    .map(line -> row(names, line.split("\t", -1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies a directory into {@code parent}, writable and with new modification times. */
    public static Path copy(String relative, Path parent) throws IOException {
        Path source = path(relative);
        Path target = parent.resolve(source.getFileName());
        try (Stream<Path> tree = Files.walk(source)) {
            for (Path from : tree.toList()) {
                Path to = target.resolve(source.relativize(from));
                if (Files.isDirectory(from)) {
                    Files.createDirectories(to);
                } else {
                    Files.write(to, Files.readAllBytes(from));
                }
            }
        }
        return target;
    }

    private static Map<String, String> row(String[] names, String[] values) {
        Map<String, String> row = new LinkedHashMap<>();
        for (int i = 0; i < names.length; i++) {
            row.put(names[i], values[i]);
        }
        return row;
    }
}
