package io.heapmap.benchmarks.geometry;

import io.heapmap.benchmarks.Comparison;
import io.heapmap.benchmarks.Growth;
import io.heapmap.benchmarks.Suite;
import io.heapmap.benchmarks.Timing;
import io.heapmap.benchmarks.Workbench;
import io.heapmap.launcher.sql.HiveSession;
import io.heapmap.launcher.sql.TabSeparatedRows;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.List;

/** {@code st_file_mbr} in Hive on local Tez, over WKT in a text table. */
public final class HiveFunctionSuite implements Suite {
    private static final long BYTES = 300_000_000;
    private static final long WARM_UP_BYTES = 10_000_000;
    /** After a warm-up on less data. The peer, which takes up to a minute, runs once. */
    private static final int RUNS = 3;

    /** What Hive itself takes, since this does little but read the column. */
    private static final String READ = "SELECT count(wkt) FROM wkt";

    private static final String OURS = "SELECT m.x1, m.y1, m.x2, m.y2 FROM (SELECT st_file_mbr(wkt) AS m FROM wkt) t";
    private static final String PEER = "SELECT min(ST_MinX(g)), min(ST_MinY(g)), max(ST_MaxX(g)), max(ST_MaxY(g))"
            + " FROM (SELECT ST_GeomFromText(wkt) AS g FROM wkt) t";

    @Override
    public String name() {
        return "hive";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        bench.stopTrino();
        try (HiveSession hive = HiveSession.start(List.of("-Xmx2G"))) {
            run(hive, "SET hive.query.results.cache.enabled=false");
            List<String> polygons = Sample.polygons(bench);
            String what = "Hive, 300 MB of polygons";
            double ours = besidePeer(bench, hive, what, polygons);
            if (bench.scale() > 1) {
                load(bench, hive, polygons, BYTES * bench.scale());
                bench.report(Growth.time(what, bench.scale(), ours, Timing.best(RUNS, () -> run(hive, OURS))));
            }
            besidePeer(bench, hive, "Hive, 300 MB of points", Sample.POINTS.wkt());
        }
    }

    private static double besidePeer(Workbench bench, HiveSession hive, String what, List<String> wkt)
            throws Exception {
        load(bench, hive, wkt, WARM_UP_BYTES);
        Workbench.checkSameAnswer(run(hive, OURS), run(hive, PEER));
        load(bench, hive, wkt, BYTES);
        double[] seconds = Timing.bestInTurns(RUNS, () -> run(hive, OURS), () -> run(hive, READ));
        bench.report(Comparison.seconds(what, seconds[0], "ST_GeomFromText", Timing.seconds(() -> run(hive, PEER)))
                .atLeast(4));
        bench.report(
                Comparison.seconds(what, seconds[0], "count(wkt)", seconds[1]).atMost(1.3));
        return seconds[0];
    }

    private static void load(Workbench bench, HiveSession hive, List<String> wkt, long bytes)
            throws IOException, SQLException {
        run(hive, "DROP TABLE IF EXISTS wkt");
        run(
                hive,
                "CREATE EXTERNAL TABLE wkt (wkt string) LOCATION '"
                        + Sample.write(bench, wkt, bench.sized(bytes), 4).toUri() + "'");
    }

    private static String run(HiveSession hive, String sql) throws IOException, SQLException {
        StringWriter rows = new StringWriter();
        hive.execute(sql, new TabSeparatedRows(rows));
        return rows.toString();
    }
}
