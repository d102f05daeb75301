package io.heapmap.benchmarks.spatial;

import static io.heapmap.benchmarks.Workbench.checkSameAnswer;
import static io.heapmap.benchmarks.Workbench.rows;

import io.heapmap.benchmarks.Comparison;
import io.heapmap.benchmarks.Growth;
import io.heapmap.benchmarks.Timing;
import io.heapmap.benchmarks.Workbench;
import java.nio.file.Files;
import java.sql.Connection;
import java.util.List;

/** From an unsorted CSV file to spatial queries, on the real server: csv and geoparquet tables beside the same rows as Parquet. */
final class SpatialComparison {
    private static final int WARM_UP_SHARE = 100;
    private static final int WARM_UP_RUNS = 10;
    /** Of anything that reads or writes all the rows, and of what is compared with it. */
    private static final int SLOW_RUNS = 2;

    private static final int SCAN_RUNS = 8;
    private static final int QUICK_RUNS = 30;
    private static final int GROWTH = 10;
    private static final int REQUESTS_ALLOWED = 10;
    private static final double BYTES_ALWAYS_ALLOWED = 2e6;

    /** What should grow in step with a geoparquet table. */
    private record Cost(double writeSeconds, double writeMemory, double scanSeconds) {
        static Cost of(Connection trino, GeoParquetTable parquet, double writeSeconds) throws Exception {
            return new Cost(
                    writeSeconds,
                    parquet.writeMemory(),
                    Timing.best(SLOW_RUNS, () -> rows(trino, parquet.scanOfBounds())));
        }
    }

    private SpatialComparison() {}

    static void run(Workbench bench, int usualCount, boolean polygons) throws Exception {
        try (Connection trino = bench.trino().connect()) {
            // Quicker to write and to read than the default, gzip.
            rows(trino, "SET SESSION hive.compression_codec = 'SNAPPY'");
            measure(bench, trino, usualCount, polygons);
        }
    }

    private static void measure(Workbench bench, Connection trino, int usualCount, boolean polygons) throws Exception {
        int count = bench.scaled(usualCount);
        try (ComparedTables small = new ComparedTables(bench, trino, count / WARM_UP_SHARE + 1000, polygons)) {
            warmUp(trino, small);
        }
        Cost tenth;
        try (ComparedTables tables = new ComparedTables(bench, trino, count / GROWTH + 1, polygons)) {
            GeoParquetTable parquet = new GeoParquetTable(trino, tables);
            tenth = Cost.of(trino, parquet, Timing.best(SLOW_RUNS, parquet::write));
        }
        try (ComparedTables tables = new ComparedTables(bench, trino, count, polygons)) {
            String what = "%,d %s".formatted(count, polygons ? "polygons" : "points");
            GeoParquetTable parquet = new GeoParquetTable(trino, tables);
            double[] writes = Timing.bestInTurns(SLOW_RUNS, tables::writeOurs, tables::writePeer, parquet::write);
            bench.report(Comparison.seconds(what + ", indexed write", writes[0], "unsorted Parquet", writes[1])
                    .atMost(2));
            String asParquet = what + ", geoparquet";
            bench.report(Comparison.seconds(asParquet + " write", writes[2], "unsorted Parquet", writes[1])
                    .atMost(1.5));
            Comparison size = Comparison.bytes(asParquet + " files", parquet.bytes(), "csv table", tables.csvBytes());
            bench.report(polygons ? size.atMost(0.5) : size);
            Cost whole = Cost.of(trino, parquet, writes[2]);
            bench.report(Growth.time(asParquet + " write", GROWTH, tenth.writeSeconds, whole.writeSeconds));
            bench.report(Growth.memory(asParquet + " write", GROWTH, tenth.writeMemory, whole.writeMemory));
            bench.report(Growth.time(asParquet + " scan of bounds", GROWTH, tenth.scanSeconds, whole.scanSeconds));
            double sortSeconds = Timing.seconds(tables::writeSortedPeer);
            compareIntersects(bench, trino, tables, parquet, what);
            bench.report(compare(trino, asParquet + ", two plain columns", parquet.twoColumns(), SCAN_RUNS)
                    .atMost(1.5));
            bench.report(compare(
                            trino,
                            what + ", 10 nearest",
                            tables.nearest(),
                            "ORDER BY ST_Distance",
                            tables.sort(),
                            SLOW_RUNS)
                    .atLeast(30));
            bench.note("%s: %,d MB of CSV. Writing them as sorted Parquet, once, took %.1f s."
                    .formatted(what, Files.size(tables.records().file()) / 1_000_000, sortSeconds));
        }
    }

    private static void warmUp(Connection trino, ComparedTables small) throws Exception {
        GeoParquetTable parquet = new GeoParquetTable(trino, small);
        Timing.bestInTurns(SLOW_RUNS, small::writeOurs, small::writePeer, small::writeSortedPeer, parquet::write);
        ComparedTables.Query twoColumns = parquet.twoColumns();
        for (int run = 0; run < WARM_UP_RUNS; run++) {
            for (String query : List.of(
                    small.intersectsOurs(),
                    small.intersectsPeer(),
                    small.intersectsSortedPeer(),
                    parquet.intersects(),
                    twoColumns.ours(),
                    twoColumns.peer(),
                    small.nearest(),
                    small.sort())) {
                rows(trino, query);
            }
        }
    }

    private static void compareIntersects(
            Workbench bench, Connection trino, ComparedTables tables, GeoParquetTable parquet, String what)
            throws Exception {
        String ours = tables.intersectsOurs();
        String best = tables.intersectsSortedPeer();
        String inParquet = parquet.intersects();
        String intersects = what + ", ST_Intersects";
        String asParquet = what + ", geoparquet ST_Intersects";
        List<List<Object>> answer = rows(trino, ours);
        checkSameAnswer(answer, rows(trino, best));
        checkSameAnswer(answer, rows(trino, inParquet));
        double[] seconds = Timing.bestInTurns(
                QUICK_RUNS, () -> rows(trino, ours), () -> rows(trino, best), () -> rows(trino, inParquet));
        bench.report(Comparison.seconds(intersects, seconds[0], "sorted Parquet, box filter", seconds[1])
                .atMost(1));
        bench.report(Comparison.seconds(asParquet, seconds[2], "csv table", seconds[0])
                .atMost(1));
        seconds = Timing.bestInTurns(
                SLOW_RUNS,
                () -> rows(trino, ours),
                () -> rows(trino, inParquet),
                () -> checkSameAnswer(answer, rows(trino, tables.intersectsPeer())));
        bench.report(Comparison.seconds(intersects, seconds[0], "Parquet", seconds[2])
                .atLeast(30));
        bench.report(
                Comparison.seconds(asParquet, seconds[1], "Parquet", seconds[2]).atLeast(100));
        ComparedTables.Matches matches = tables.matches();
        double allowed = Math.max(3.0 * matches.bytes(), BYTES_ALWAYS_ALLOWED);
        String allowance = "3x the matching records, or 2 MB";
        bench.report(Comparison.bytes(intersects + ", bytes read", tables.bytesRead(ours), allowance, allowed)
                .atMost(1));
        bench.report(Comparison.bytes(asParquet + ", bytes read", tables.bytesRead(inParquet), allowance, allowed)
                .atMost(1));
        bench.report(Comparison.count(
                        asParquet + ", requests for data",
                        Workbench.metric(Workbench.plan(trino, inParquet), "requests"),
                        "allowed",
                        REQUESTS_ALLOWED)
                .atMost(1));
        bench.note("%s: the polygon meets %,d of them (%.3f%%)."
                .formatted(
                        what,
                        matches.count(),
                        100.0 * matches.count() / tables.records().count()));
    }

    static Comparison compare(Connection trino, String what, ComparedTables.Query query, int runs) throws Exception {
        return compare(trino, what, query.ours(), "Hive connector", query.peer(), runs);
    }

    /** The answers of the timed runs are the ones compared, since the peer's take long. */
    private static Comparison compare(
            Connection trino, String what, String ours, String peerName, String peer, int runs) throws Exception {
        List<List<Object>> answer = rows(trino, ours);
        double[] seconds =
                Timing.bestInTurns(runs, () -> rows(trino, ours), () -> checkSameAnswer(answer, rows(trino, peer)));
        return Comparison.seconds(what, seconds[0], peerName, seconds[1]);
    }
}
