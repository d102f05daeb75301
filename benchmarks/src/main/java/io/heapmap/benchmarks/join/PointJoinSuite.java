package io.heapmap.benchmarks.join;

import static io.heapmap.benchmarks.Workbench.checkSameAnswer;
import static io.heapmap.benchmarks.Workbench.rows;

import io.heapmap.benchmarks.Comparison;
import io.heapmap.benchmarks.Suite;
import io.heapmap.benchmarks.Timing;
import io.heapmap.benchmarks.Workbench;
import java.sql.Connection;
import java.util.List;

/** Points with polygons, in metres and in degrees. */
public final class PointJoinSuite implements Suite {
    @Override
    public String name() {
        return "joins-points";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        try (JoinPeers peers = new JoinPeers(bench)) {
            Layers layers = peers.layers();
            Layers.Layer points = layers.points("points", 10_000_000, JoinPeers.CITIES, Cities.Unit.METERS);
            Layers.Layer zones = layers.polygons("zones", JoinPeers.CITIES, 0, Cities.Unit.METERS);
            Join count = new Join(Join.Kind.COUNT, points, zones);
            String what = "10 million points counted by polygon";
            peers.compareWithTrinosOwn(what, count, peers.compare(what, count, 3), 10);
            comparePruning(bench, peers.trino());
            peers.compare(
                    "1 million points within 500 m of polygons",
                    new Join(
                            Join.Kind.WITHIN_500_M,
                            layers.points("homes", 1_000_000, JoinPeers.CITIES, Cities.Unit.METERS),
                            zones),
                    2);
            peers.compare(
                    "in degrees, 200,000 points within 500 m of polygons",
                    new Join(
                            Join.Kind.WITHIN_500_M,
                            layers.points("places", 200_000, JoinPeers.CITIES, Cities.Unit.DEGREES),
                            layers.polygons("districts", JoinPeers.CITIES, 0, Cities.Unit.DEGREES)),
                    2);
        }
    }

    private static void comparePruning(Workbench bench, Connection trino) throws Exception {
        List<Object> middling = rows(
                        trino,
                        "SELECT right_id, count(*) FROM TABLE(system.spatial_join('default.points', 'default.zones')) GROUP BY 1 ORDER BY 2 DESC, 1 OFFSET 100 LIMIT 1")
                .getFirst();
        String one =
                "SELECT count(left_id) FROM TABLE(system.spatial_join('default.points', 'default.zones')) WHERE right_id = "
                        + middling.getFirst();
        checkSameAnswer(rows(trino, one).getFirst().getFirst(), middling.getLast());
        bench.report(Comparison.bytes(
                        "both tables' bytes for one polygon of %,d points".formatted((Long) middling.getLast()),
                        Workbench.metric(Workbench.plan(trino, one), "bytesRead"),
                        "a scan of the points",
                        Workbench.metric(Workbench.plan(trino, "SELECT max(id + x1) FROM points"), "bytesRead"))
                .atMost(0.02));

        String sort = "SELECT id FROM points ORDER BY ST_Distance(geom, ST_Point(9000, 4012000)) LIMIT 10";
        String search =
                "SELECT id FROM TABLE(system.nearest('default', 'points', 9000, 4012000, 10)) ORDER BY distance";
        checkSameAnswer(rows(trino, sort), rows(trino, search));
        double[] best = Timing.bestInTurns(30, () -> rows(trino, sort), () -> rows(trino, search));
        bench.report(Comparison.seconds("ORDER BY ST_Distance LIMIT 10", best[0], "system.nearest", best[1])
                .atMost(1.25));
    }
}
