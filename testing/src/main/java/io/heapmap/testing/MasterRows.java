package io.heapmap.testing;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The rows of a reference directory's master, parsed without the product's code. */
public final class MasterRows {
    private MasterRows() {}

    public static List<List<Object>> of(Path directory) throws IOException {
        List<String> lines;
        try (DirectoryStream<Path> masters = Files.newDirectoryStream(directory, "_master.*")) {
            lines = Files.readAllLines(masters.iterator().next());
        }
        if (!lines.get(0).startsWith("ID\t")) {
            return lines.stream().map(line -> typed(line.split(",", 8))).toList();
        }
        return lines.stream()
                .skip(1)
                .map(line -> line.replace("'", "").split("\t", -1))
                .map(beast -> typed(beast[0], beast[9], beast[10], beast[11], beast[12], beast[2], beast[5], beast[1]))
                .toList();
    }

    private static List<Object> typed(String... fields) {
        return List.of(
                Long.valueOf(fields[0]),
                Double.valueOf(fields[1]),
                Double.valueOf(fields[2]),
                Double.valueOf(fields[3]),
                Double.valueOf(fields[4]),
                Long.valueOf(fields[5]),
                Long.valueOf(fields[6]),
                fields[7]);
    }
}
