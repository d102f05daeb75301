package io.heapmap.benchmarks.geometry;

import static io.heapmap.benchmarks.Workbench.rows;

import io.heapmap.benchmarks.Comparison;
import io.heapmap.benchmarks.Growth;
import io.heapmap.benchmarks.Suite;
import io.heapmap.benchmarks.Timing;
import io.heapmap.benchmarks.Workbench;
import io.heapmap.launcher.TrinoServer;
import io.trino.jdbc.TrinoResultSet;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;

/** {@code st_file_mbr} on the real server, over WKT in a memory table. */
public final class TrinoFunctionSuite implements Suite {
    private static final long BYTES = 300_000_000;
    private static final int REPEATS = 10;
    /** A short query is mostly Trino's planner and scheduler, which take many runs to be compiled. */
    private static final int QUICK_RUNS = 100;

    private static final int GROUPS = 1_000_000;
    private static final String POLYGONS = "Trino, 300 MB of polygons";
    private static final String TABLE = "memory.default.wkt";

    private static final String EXTENT = "SELECT m.x1, m.y1, m.x2, m.y2 FROM (SELECT st_file_mbr(wkt) AS m FROM %s)";
    private static final String OURS = EXTENT.formatted(TABLE);
    private static final String PEER = "SELECT min(ST_XMin(g)), min(ST_YMin(g)), max(ST_XMax(g)), max(ST_YMax(g))"
            + " FROM (SELECT ST_GeometryFromText(wkt) AS g FROM " + TABLE + ")";

    @Override
    public String name() {
        return "trino";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        try (Connection trino = bench.trino().connect()) {
            List<String> polygons = Sample.polygons(bench);
            besidePeer(bench, trino, POLYGONS, polygons);
            double ours = besideLength(bench, trino);
            repeatedByJoin(bench, trino);
            if (bench.scale() > 1) {
                load(bench, trino, polygons, BYTES * bench.scale());
                bench.report(
                        Growth.time(POLYGONS, bench.scale(), ours, Timing.best(QUICK_RUNS, () -> rows(trino, OURS))));
                bench.report(Growth.memory(
                        "Trino, a million groups",
                        bench.scale(),
                        peakMemory(trino, GROUPS),
                        peakMemory(trino, (long) GROUPS * bench.scale())));
            }
            besidePeer(bench, trino, "Trino, 300 MB of lines", Sample.LINES.wkt());
            besidePeer(bench, trino, "Trino, 300 MB of points", Sample.POINTS.wkt());
            rows(trino, "DROP TABLE " + TABLE);
        }
    }

    private static void besidePeer(Workbench bench, Connection trino, String what, List<String> wkt) throws Exception {
        load(bench, trino, wkt, BYTES);
        Workbench.checkSameAnswer(rows(trino, OURS), rows(trino, PEER));
        double[] best = Timing.bestInTurns(3, () -> rows(trino, OURS), () -> rows(trino, PEER));
        bench.report(Comparison.seconds(what, best[0], "ST_GeometryFromText", best[1])
                .atLeast(5));
    }

    /** Counting characters is about the least that a query can do with every byte. Returns our time. */
    private static double besideLength(Workbench bench, Connection trino) throws Exception {
        double[] best = Timing.bestInTurns(
                QUICK_RUNS, () -> rows(trino, OURS), () -> rows(trino, "SELECT sum(length(wkt)) FROM " + TABLE));
        bench.report(Comparison.seconds(POLYGONS, best[0], "sum(length(wkt))", best[1])
                .atMost(1.3));
        return best[0];
    }

    /** A join repeats a value by a dictionary block, in which it is scanned once. */
    private static void repeatedByJoin(Workbench bench, Connection trino) throws Exception {
        String joined = EXTENT.formatted(TABLE + " CROSS JOIN UNNEST(sequence(1, " + REPEATS + "))");
        String scanned = EXTENT.formatted(
                "(" + String.join(" UNION ALL ", Collections.nCopies(REPEATS, "TABLE " + TABLE)) + ")");
        Workbench.checkSameAnswer(rows(trino, joined), rows(trino, scanned));
        double[] best = Timing.bestInTurns(3, () -> rows(trino, joined), () -> rows(trino, scanned));
        bench.report(Comparison.seconds(
                POLYGONS + ", each " + REPEATS + " times by a join",
                best[0],
                "UNION ALL of " + REPEATS + " scans",
                best[1]));
    }

    private static void load(Workbench bench, Connection trino, List<String> wkt, long bytes)
            throws IOException, SQLException {
        rows(trino, "DROP TABLE IF EXISTS " + TABLE);
        String location = TrinoServer.location(Sample.write(bench, wkt, bench.sized(bytes), 4));
        rows(
                trino,
                "CREATE TABLE %s AS SELECT line AS wkt FROM TABLE(system.read(location => '%s', shape => 'wkt'))"
                        .formatted(TABLE, location.replace("'", "''")));
    }

    private static double peakMemory(Connection trino, long groups) throws SQLException {
        String sql =
                "SELECT max(m.x1) FROM (SELECT st_file_mbr(n, -n) AS m FROM TABLE(sequence(1, %d)) t (n) GROUP BY n)";
        try (Statement statement = trino.createStatement();
                ResultSet result = statement.executeQuery(sql.formatted(groups))) {
            rows(result);
            return (double) result.unwrap(TrinoResultSet.class).getStats().getPeakMemoryBytes();
        }
    }
}
