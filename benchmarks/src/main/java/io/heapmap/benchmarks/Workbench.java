package io.heapmap.benchmarks;

import com.google.common.base.Strings;
import io.heapmap.launcher.LakeConnector;
import io.heapmap.launcher.ScratchDirectory;
import io.heapmap.launcher.TrinoServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What the suites of one run share: its size, a directory, a Trino server and the report. */
public final class Workbench implements AutoCloseable {
    private final int scale;
    private final double fraction;
    private final ScratchDirectory scratch = new ScratchDirectory();
    private final List<Comparison> comparisons = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private TrinoServer trino;

    Workbench(int scale, double fraction) throws IOException {
        this.fraction = fraction;
        this.scale = scale;
    }

    /** By how much {@code --scale} multiplies the data; 1 by default. */
    public int scale() {
        return scale;
    }

    /** An amount of data, shrunk by {@code --fraction}. */
    public long sized(long amount) {
        return Math.max(1, Math.round(amount * fraction));
    }

    /** A count of records, multiplied by {@code --scale} and shrunk by {@code --fraction}. */
    public int scaled(int count) {
        return Math.toIntExact(sized((long) count * scale));
    }

    /** An empty directory at which Trino's tables may point; it is deleted when the run ends. */
    public Path newDirectory(String name) throws IOException {
        return Files.createTempDirectory(scratch.path(), name + "-");
    }

    /** The real server, with the optimizing compiler. It starts on first use, and stays up for later suites. */
    public TrinoServer trino() throws IOException {
        if (trino == null) {
            progress("starting Trino");
            int gigabytes = 3 + scale * 6 / 10;
            trino = TrinoServer.builder()
                    .data(scratch.path())
                    .heap(gigabytes + "G")
                    // A scan of a memory table counts the whole table against its query.
                    .configProperty("query.max-memory-per-node", gigabytes * 600 + "MB")
                    .memoryCatalogSize(1000 + scale * 500 + "MB")
                    .catalog(LakeConnector.HIVE, "benchmarks")
                    .catalog(LakeConnector.ICEBERG, "benchmarks")
                    .optimizing()
                    .start();
        }
        return trino;
    }

    /** Frees the machine for a measurement that needs no Trino. */
    public void stopTrino() {
        if (trino != null) {
            trino.close();
            trino = null;
        }
    }

    /** Runs a statement to its end. */
    public static List<List<Object>> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
        }
    }

    public static List<List<Object>> rows(ResultSet result) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        while (result.next()) {
            List<Object> row = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                row.add(result.getObject(column));
            }
            rows.add(row);
        }
        return rows;
    }

    /** A ratio means nothing unless both sides did the same work. */
    public static void checkSameAnswer(Object ours, Object peers) {
        if (!ours.equals(peers)) {
            throw new IllegalStateException("Our answer is " + ours + ", but the peer's is " + peers);
        }
    }

    public void report(Comparison comparison) {
        comparisons.add(comparison);
        progress(String.join(" | ", comparison.cells()));
    }

    /** Adds a line below the table. */
    public void note(String text) {
        notes.add(text);
    }

    public void progress(String text) {
        System.err.println("heapmap: " + text);
    }

    /** The comparisons so far as a Markdown table, and the notes. */
    String table() {
        List<List<String>> rows = new ArrayList<>(List.of(Comparison.HEADINGS));
        comparisons.forEach(comparison -> rows.add(comparison.cells()));
        int[] widths = new int[Comparison.HEADINGS.size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow());
        rows.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                text.append("| ").append(Strings.padEnd(row.get(column), widths[column] + 1, ' '));
            }
            text.append("|\n");
        }
        notes.forEach(note -> text.append('\n').append(note));
        return text.toString();
    }

    @Override
    public void close() {
        stopTrino();
        scratch.close();
    }

    /** Runs a query, and returns its plan with the connector's metrics. */
    public static String plan(Connection trino, String query) throws SQLException {
        return (String)
                rows(trino, "EXPLAIN ANALYZE VERBOSE " + query).getFirst().getFirst();
    }

    /** One of those metrics, summed over the plan. */
    public static double metric(String plan, String label) {
        return Pattern.compile("'" + label + "' = \\D*(\\d+)")
                .matcher(plan)
                .results()
                .map(match -> Double.valueOf(match.group(1)))
                .reduce(Double::sum)
                .orElseThrow();
    }
}
