package io.heapmap.benchmarks.mapfile;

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
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.io.Text;

/** Lookups through a real Trino server, beside the same statements without the index or without the filter. */
public final class SqlSuite implements Suite {
    private static final String PEER = "pushdown off";
    private static final String FOUND = "memory.default.found";

    @Override
    public String name() {
        return "mapfile-sql";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        try (JobOutput job = JobOutput.write(bench, JobOutput.RECORDS * bench.scale());
                JobOutput plain = withoutFilters(bench, job);
                Connection pushing = bench.trino().connect();
                Connection scanning = bench.trino().connect()) {
            rows(scanning, "SET SESSION heapmap.pushdown_enabled = false");
            register(pushing, "job", job);
            register(pushing, "job_without_filters", plain);
            lookUp(bench, pushing, scanning, job.randomKeys(100, 0));

            List<Text> absent = job.randomKeys(0, 1000);
            String unfiltered = lookup("job_without_filters", absent);
            // The first lookup in a table checks its files, and is counted in a row of its own.
            Workbench.checkSameAnswer(rows(pushing, lookup("job", absent)), rows(pushing, unfiltered));
            bench.report(Comparison.bytes(
                            "SQL lookup of 1,000 absent keys, data bytes",
                            count(pushing, lookup("job", absent), Metric.DATA_BYTES_READ),
                            "without bloom",
                            count(pushing, unfiltered, Metric.DATA_BYTES_READ))
                    .atLeast(20));
        }
    }

    private static void lookUp(Workbench bench, Connection pushing, Connection scanning, List<Text> keys)
            throws Exception {
        String query = lookup("job", keys);
        double coldBytes = count(pushing, query, Metric.BYTES_READ);
        double scannedBytes = count(scanning, query, Metric.BYTES_READ);
        Workbench.checkSameAnswer(rows(pushing, query), rows(scanning, query));
        // A short query is mostly Trino's planner and scheduler, which take many runs to be compiled.
        Timing.best(200, () -> rows(pushing, query));
        rows(pushing, "CREATE TABLE " + FOUND + " AS SELECT * FROM job WHERE " + isAmong(keys));
        double[] seconds = Timing.bestInTurns(
                15, () -> rows(pushing, query), () -> rows(scanning, query), () -> rows(pushing, lookup(FOUND, keys)));
        String what = "SQL lookup of 100 keys";
        bench.report(Comparison.seconds(what, seconds[0], PEER, seconds[1]).atLeast(20));
        bench.report(Comparison.seconds(what, seconds[0], "a memory table of just those rows", seconds[2]));
        bench.report(Comparison.bytes(what + ", bytes", count(pushing, query, Metric.BYTES_READ), PEER, scannedBytes)
                .atLeast(100));
        bench.report(Comparison.bytes(what + ", bytes with an empty cache", coldBytes, PEER, scannedBytes));
    }

    private static String lookup(String table, List<Text> keys) {
        return "SELECT count(*), max(value) FROM %s WHERE %s".formatted(table, isAmong(keys));
    }

    private static String isAmong(List<Text> keys) {
        return keys.stream().map(key -> "'" + key + "'").collect(Collectors.joining(", ", "key IN (", ")"));
    }

    private static double count(Connection connection, String query, Metric metric) throws SQLException {
        String plan = (String)
                rows(connection, "EXPLAIN ANALYZE VERBOSE " + query).getFirst().getFirst();
        return Pattern.compile("'" + metric.label() + "' = \\D*(\\d+)")
                .matcher(plan)
                .results()
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .sum();
    }

    private static void register(Connection connection, String table, JobOutput job) throws SQLException {
        rows(
                connection,
                "CALL system.register_table('default', '%s', '%s')"
                        .formatted(table, TrinoServer.location(job.directory()).replace("'", "''")));
    }

    /** The same files under other names. */
    private static JobOutput withoutFilters(Workbench bench, JobOutput job) throws IOException {
        JobOutput plain = new JobOutput(bench.newDirectory("plain"), job.records());
        for (org.apache.hadoop.fs.Path part : job.parts()) {
            Path links = Files.createDirectory(plain.directory().resolve(part.getName()));
            for (String name : List.of("data", ".data.crc", "index", ".index.crc")) {
                Files.createLink(links.resolve(name), Path.of(part.toString()).resolve(name));
            }
        }
        return plain;
    }
}
