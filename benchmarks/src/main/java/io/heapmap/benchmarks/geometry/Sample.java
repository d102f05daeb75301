package io.heapmap.benchmarks.geometry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapmap.benchmarks.Benchmarks;
import io.heapmap.benchmarks.Workbench;
import io.heapmap.testing.HeapLines;
import io.heapmap.testing.ReferenceData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** WKT to measure on: real polygons if the reference data is there, and else generated ones of like size. */
public enum Sample {
    /** A hundred polygons of about 2,000 vertices, with six decimals. */
    COUNTIES,
    /** Polygons of about 60 vertices, with up to 17 digits. */
    COUNTRIES,
    /** Always generated: lines of 300 vertices, with up to 17 digits. */
    LINES,
    /** Always generated: spread over the globe, with six decimals. */
    POINTS;

    public List<String> wkt() {
        Random random = new Random(1);
        return switch (this) {
            case COUNTIES ->
                ReferenceData.isPresent() ? column("counties", 0) : polygons(random, 100, 2000, "%.6f %.6f");
            case COUNTRIES -> ReferenceData.isPresent() ? column("countries", 1) : polygons(random, 177, 60, "%s %s");
            case LINES ->
                Stream.generate(() -> "LINESTRING " + ring(random, 299, "%s %s"))
                        .limit(200)
                        .toList();
            case POINTS ->
                Stream.generate(() -> String.format(
                                Locale.ROOT,
                                "POINT (%.6f %.6f)",
                                random.nextDouble(-180, 180),
                                random.nextDouble(-90, 90)))
                        .limit(50_000)
                        .toList();
        };
    }

    /** The counties, then the countries. */
    public static List<String> polygons(Workbench bench) {
        noteSource(bench);
        List<String> all = new ArrayList<>(COUNTIES.wkt());
        all.addAll(COUNTRIES.wkt());
        return all;
    }

    public static void noteSource(Workbench bench) {
        if (!ReferenceData.isPresent()) {
            bench.note("The polygons are generated, as there is no reference data in "
                    + System.getProperty(Benchmarks.DATA_PROPERTY) + ".");
        }
    }

    /** Repeats the lines, over several files of a new directory, until they take at least so many bytes. */
    public static Path write(Workbench bench, List<String> lines, long bytes, int files) throws IOException {
        Path directory = bench.newDirectory("wkt");
        byte[] block = (String.join("\n", lines) + "\n").getBytes(UTF_8);
        long blocks = Math.ceilDiv(bytes, block.length);
        for (int file = 0; file < files; file++) {
            try (OutputStream out = Files.newOutputStream(directory.resolve("part-" + file))) {
                for (long i = file; i < blocks; i += files) {
                    out.write(block);
                }
            }
        }
        return directory;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static List<String> column(String directory, int index) {
        return HeapLines.of(directory).stream()
                .map(line -> line.split("\t", -1)[index])
                .toList();
    }

    private static List<String> polygons(Random random, int count, int vertices, String format) {
        return Stream.generate(() -> "POLYGON (" + ring(random, vertices, format) + ")")
                .limit(count)
                .toList();
    }

    private static String ring(Random random, int vertices, String format) {
        double x = random.nextDouble(-170, 170);
        double y = random.nextDouble(-80, 80);
        List<String> ring = new ArrayList<>();
        double radius = 1;
        for (int i = 0; i < vertices; i++) {
            double angle = 2 * Math.PI * i / vertices;
            radius *= 1 + random.nextGaussian() * 3 / vertices;
            ring.add(String.format(Locale.ROOT, format, x + radius * Math.cos(angle), y + radius * Math.sin(angle)));
        }
        ring.add(ring.getFirst());
        return "(" + String.join(", ", ring) + ")";
    }
}
