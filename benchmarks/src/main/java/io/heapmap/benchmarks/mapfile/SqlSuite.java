package io.heapmap.benchmarks.mapfile;

import static io.heapmap.benchmarks.Workbench.metric;
import static io.heapmap.benchmarks.Workbench.plan;
import static io.heapmap.benchmarks.Workbench.rows;

import io.heapmap.benchmarks.Comparison;
import io.heapmap.benchmarks.Suite;
import io.heapmap.benchmarks.Timing;
import io.heapmap.benchmarks.Workbench;
import io.heapmap.launcher.TrinoServer;
import io.heapmap.table.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.io.Text;

/** Lookups through a real Trino server, beside a memory table of just their rows, sorted Parquet, and a scan. */
public final class SqlSuite implements Suite {
    private static final String OURS = "users";
    private static final String HADOOPS = "job";
    private static final String ANALYZED = "analyzed_job";
    private static final String FOUND = "memory.default.found";
    private static final String PARQUET = "hive.default.sorted_users";
    private static final String FOUND_PEER = "a memory table of just those rows";
    private static final String PARQUET_PEER = "sorted Parquet with Bloom filters";
    private static final String SCAN_PEER = "pushdown off";
    private static final String WHAT = "SQL lookup of 100 keys, %s, %s";

    /** A short query is mostly Trino's planner and scheduler, which take many runs to be compiled. */
    private static final int WARM_RUNS = 100;

    /** Trino sorts all of them at once, in 64 MB each. */
    private static final int PARQUET_BUCKETS = 8;

    private static final int COLD_RUNS = 50;
    private static final int SLOW_RUNS = 8;
    private static final double COLD_BYTES_ALLOWED = 3e6;

    @Override
    public String name() {
        return "mapfile-sql";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        long records = bench.sized(MapFiles.RECORDS * bench.scale());
        try (MapFiles job = MapFiles.writeWithHadoop(bench, records);
                MapFiles ours = MapFiles.writeWithHeapmap(bench, records, MapFiles.VALUE_BYTES);
                Connection trino = bench.trino().connect();
                Connection scanning = bench.trino().connect()) {
            rows(scanning, "SET SESSION heapmap.pushdown_enabled = false");
            register(trino, OURS, ours);
            register(trino, HADOOPS, job);
            MapFiles analyzed = job.toAnalyze();
            register(trino, ANALYZED, analyzed);
            rows(trino, "ANALYZE " + ANALYZED);
            List<Text> keys = job.randomKeys(100, 0);
            rows(trino, "CREATE TABLE %s AS SELECT * FROM %s WHERE %s".formatted(FOUND, HADOOPS, isAmong(keys)));
            writeParquet(bench, trino);
            for (String table : List.of(OURS, HADOOPS, ANALYZED, FOUND, PARQUET)) {
                Workbench.checkSameAnswer(rows(trino, lookup(table, keys)), rows(scanning, lookup(HADOOPS, keys)));
            }
            warm(bench, trino, keys);
            cold(bench, trino, ours, job, analyzed, keys);
            besideSlowPeers(bench, trino, scanning, keys);
            absentKeys(bench, trino, job);
            rows(trino, "DROP TABLE " + PARQUET);
        }
        bench.note("Cold: heapmap has cached nothing of the table, though the operating system has its pages.");
    }

    /** What suits lookups best: sorted buckets, no compression, and the smallest row groups that Trino writes. */
    private static void writeParquet(Workbench bench, Connection trino) throws SQLException {
        bench.progress("writing the same rows as Parquet");
        rows(trino, "SET SESSION hive.compression_codec = 'NONE'");
        rows(trino, "SET SESSION hive.parquet_writer_block_size = '4MB'");
        rows(trino, """
                CREATE TABLE %s WITH (
                    format = 'PARQUET', parquet_bloom_filter_columns = ARRAY['key'],
                    bucketed_by = ARRAY['key'], bucket_count = %d, sorted_by = ARRAY['key'])
                AS SELECT * FROM %s""".formatted(PARQUET, PARQUET_BUCKETS, OURS));
    }

    private static void warm(Workbench bench, Connection trino, List<Text> keys) throws Exception {
        double[] seconds = Timing.bestInTurns(
                WARM_RUNS,
                () -> rows(trino, lookup(OURS, keys)),
                () -> rows(trino, lookup(HADOOPS, keys)),
                () -> rows(trino, lookup(ANALYZED, keys)),
                () -> rows(trino, lookup(FOUND, keys)));
        reportBesideMemory(bench, "warm", seconds);
        reportCounts(bench, "warm", plan(trino, lookup(OURS, keys)), plan(trino, lookup(HADOOPS, keys)));
    }

    private static void cold(
            Workbench bench, Connection trino, MapFiles ours, MapFiles job, MapFiles analyzed, List<Text> keys)
            throws Exception {
        Iterator<String> ourLinks = registerLinks(trino, OURS, ours);
        Iterator<String> jobLinks = registerLinks(trino, HADOOPS, job);
        Iterator<String> analyzedLinks = registerLinks(trino, ANALYZED, analyzed);
        double[] seconds = Timing.bestInTurns(
                COLD_RUNS,
                () -> rows(trino, lookup(ourLinks.next(), keys)),
                () -> rows(trino, lookup(jobLinks.next(), keys)),
                () -> rows(trino, lookup(analyzedLinks.next(), keys)),
                () -> rows(trino, lookup(FOUND, keys)));
        reportBesideMemory(bench, "cold", seconds);

        String ourPlan = plan(trino, lookup(ourLinks.next(), keys));
        reportColdBytes(bench, ours, ourPlan);
        reportColdBytes(bench, analyzed, plan(trino, lookup(analyzedLinks.next(), keys)));
        reportCounts(bench, "cold", ourPlan, plan(trino, lookup(jobLinks.next(), keys)));
    }

    private static void reportColdBytes(Workbench bench, MapFiles files, String plan) {
        bench.report(Comparison.bytes(
                        WHAT.formatted("cold", files.origin() + ", bytes"),
                        metric(plan, Metric.BYTES_READ.label()),
                        "allowed",
                        COLD_BYTES_ALLOWED)
                .atMost(1));
    }

    private static void reportBesideMemory(Workbench bench, String state, double[] seconds) {
        List<String> origins = List.of("our files", "Hadoop's files", "analyzed files");
        for (int i = 0; i < origins.size(); i++) {
            bench.report(Comparison.seconds(
                            WHAT.formatted(state, origins.get(i)), seconds[i], FOUND_PEER, seconds[origins.size()])
                    .atMost(1.2));
        }
    }

    private static void reportCounts(Workbench bench, String state, String ourPlan, String jobPlan) {
        String peer = "on Hadoop's files";
        bench.report(Comparison.bytes(
                WHAT.formatted(state, "our files, bytes"),
                metric(ourPlan, Metric.BYTES_READ.label()),
                peer,
                metric(jobPlan, Metric.BYTES_READ.label())));
        bench.report(Comparison.count(
                WHAT.formatted(state, "our files, requests"),
                metric(ourPlan, Metric.REQUESTS.label()),
                peer,
                metric(jobPlan, Metric.REQUESTS.label())));
    }

    private static void besideSlowPeers(Workbench bench, Connection trino, Connection scanning, List<Text> keys)
            throws Exception {
        List<Text> key = keys.subList(0, 1);
        Workbench.checkSameAnswer(rows(trino, lookup(OURS, key)), rows(trino, lookup(PARQUET, key)));
        double[] seconds = Timing.bestInTurns(
                SLOW_RUNS,
                () -> rows(trino, lookup(OURS, keys)),
                () -> rows(trino, lookup(PARQUET, keys)),
                () -> rows(scanning, lookup(OURS, keys)));
        String what = WHAT.formatted("warm", "our files");
        bench.report(
                Comparison.seconds(what, seconds[0], PARQUET_PEER, seconds[1]).atLeast(1));
        bench.report(Comparison.seconds(what, seconds[0], SCAN_PEER, seconds[2]));
        seconds = Timing.bestInTurns(
                WARM_RUNS / 2, () -> rows(trino, lookup(OURS, key)), () -> rows(trino, lookup(PARQUET, key)));
        bench.report(Comparison.seconds("SQL lookup of one key, warm, our files", seconds[0], PARQUET_PEER, seconds[1])
                .atLeast(1));
    }

    private static void absentKeys(Workbench bench, Connection trino, MapFiles job) throws IOException, SQLException {
        MapFiles plain = job.links(1).getFirst();
        for (Path part : plain.parts()) {
            Files.delete(part.resolve("bloom"));
        }
        String unfiltered = HADOOPS + "_without_filters";
        register(trino, unfiltered, plain);
        List<Text> absent = job.randomKeys(0, 1000);
        // The first lookup in a table also verifies its files.
        Workbench.checkSameAnswer(rows(trino, lookup(HADOOPS, absent)), rows(trino, lookup(unfiltered, absent)));
        bench.report(Comparison.bytes(
                        "SQL lookup of 1,000 absent keys, warm, Hadoop's files, data bytes",
                        metric(plan(trino, lookup(HADOOPS, absent)), Metric.DATA_BYTES_READ.label()),
                        "without bloom",
                        metric(plan(trino, lookup(unfiltered, absent)), Metric.DATA_BYTES_READ.label()))
                .atLeast(20));
    }

    private static String lookup(String table, List<Text> keys) {
        return "SELECT count(*), max(value) FROM %s WHERE %s".formatted(table, isAmong(keys));
    }

    private static String isAmong(List<Text> keys) {
        return keys.stream().map(key -> "'" + key + "'").collect(Collectors.joining(", ", "key IN (", ")"));
    }

    /** A table for each cold run, and one to count on. Defining it reads its commit and the header of one part. */
    private static Iterator<String> registerLinks(Connection trino, String name, MapFiles files)
            throws IOException, SQLException {
        List<String> tables = new ArrayList<>();
        for (MapFiles link : files.links(COLD_RUNS + 1)) {
            tables.add(name + "_" + tables.size());
            register(trino, tables.getLast(), link);
        }
        return tables.iterator();
    }

    private static void register(Connection trino, String table, MapFiles files) throws SQLException {
        rows(
                trino,
                "CALL system.register_table('default', '%s', '%s')"
                        .formatted(
                                table, TrinoServer.location(files.directory()).replace("'", "''")));
    }
}
