package io.heapmap.benchmarks.spatial;

import static io.heapmap.benchmarks.Workbench.rows;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.heapmap.benchmarks.Workbench;
import io.heapmap.launcher.LakeConnector;
import io.heapmap.launcher.TrinoServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The tables made from one CSV file, and the SQL for each. A write makes a new table, and queries go to the latest. */
final class ComparedTables implements AutoCloseable {
    private static final String SOURCE = "spatial_source";

    private final Connection trino;
    private final Path directory;
    private final SkewedRecords records;
    private final String probe;
    private final List<String> tables = new ArrayList<>(List.of(SOURCE));
    private String ours;
    private String peer;
    private String sortedPeer;

    record Matches(long count, long bytes) {}

    /** One query, in the SQL of either connector. */
    record Query(String ours, String peer) {}

    ComparedTables(Workbench bench, Connection trino, int count, boolean polygons) throws IOException, SQLException {
        this.trino = trino;
        directory = bench.newDirectory("spatial");
        records = new SkewedRecords(Files.createDirectory(directory.resolve(SOURCE)), count, polygons);
        probe = records.probe();
        rows(
                trino,
                "CALL system.register_table(schema_name => 'default', table_name => '%s', location => '%s', format => 'csv')"
                        .formatted(SOURCE, TrinoServer.location(records.file().getParent())));
        // So that every write reads its source with all processors.
        rows(trino, "CALL system.refresh_master('default', '%s')".formatted(SOURCE));
    }

    SkewedRecords records() {
        return records;
    }

    void writeOurs() throws SQLException {
        ours = newTable("");
        create(ours, "format = 'csv', location = '%s'".formatted(TrinoServer.location(directory.resolve(ours))), "");
    }

    void writePeer() throws SQLException {
        peer = newTable("hive.default.");
        create(peer, "format = 'PARQUET'", "");
    }

    /** A few files, each in Hilbert order, with box columns and small row groups, by whose statistics the peer prunes. */
    void writeSortedPeer() throws SQLException {
        sortedPeer = newTable("hive.default.");
        rows(trino, "SET SESSION hive.parquet_writer_block_size = '2MB'");
        create(
                sortedPeer,
                "format = 'PARQUET', bucketed_by = ARRAY['hilbert'], bucket_count = 1, sorted_by = ARRAY['hilbert']",
                ", st_hilbert(geometry) AS hilbert, x1, y1, x2, y2");
        rows(trino, "RESET SESSION hive.parquet_writer_block_size");
    }

    String intersectsOurs() {
        return intersects(ours);
    }

    String intersectsPeer() {
        return intersects(peer);
    }

    String intersectsSortedPeer() {
        return intersects(sortedPeer) + " AND " + records.probeWindow();
    }

    String nearest() {
        return """
                SELECT round(distance, 9) FROM TABLE(system.nearest(
                    schema_name => 'default', table_name => '%s', x => %s, y => %s, k => 10))
                ORDER BY 1""".formatted(ours, records.probeX(), records.probeY());
    }

    String sort() {
        return """
                SELECT round(ST_Distance(ST_GeometryFromText(geometry), ST_Point(%s, %s)), 9) FROM %s
                ORDER BY 1 LIMIT 10""".formatted(records.probeX(), records.probeY(), peer);
    }

    /** A record has two commas and a line end beside its values. */
    Matches matches() throws SQLException {
        List<Object> row = rows(trino, """
                        SELECT count(*), coalesce(sum(length(cast(id AS varchar) || name || geometry) + 3), 0)
                        FROM %s WHERE %s""".formatted(ours, predicate())).getFirst();
        return new Matches((Long) row.get(0), (Long) row.get(1));
    }

    /** From data files and from statistics. */
    double bytesRead(String query) throws SQLException {
        return Workbench.metric(Workbench.plan(trino, query), "bytesRead");
    }

    String intersects(String table) {
        return "SELECT count(*), sum(id), max(name) FROM %s WHERE %s".formatted(table, predicate());
    }

    /** Of the csv table's data files. */
    double csvBytes() throws IOException {
        return bytes(ours);
    }

    double bytes(String table) throws IOException {
        return MoreFiles.listFiles(location(table)).stream()
                .filter(file -> file.getFileName().toString().startsWith("part-"))
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    /** Where a table of this name is to be kept. */
    Path location(String table) {
        return directory.resolve(table);
    }

    private String predicate() {
        return "ST_Intersects(ST_GeometryFromText(geometry), ST_GeometryFromText('%s'))".formatted(probe);
    }

    String newTable(String schema) {
        tables.add(schema + "spatial_" + tables.size());
        return tables.getLast();
    }

    /** Makes a table of the Hive connector over the GeoParquet files of one of ours. */
    String inHive(String table) throws SQLException {
        String name = newTable("hive.default.");
        rows(
                trino,
                "CREATE TABLE %s (id bigint, name varchar, geometry varbinary) WITH (format = 'PARQUET', external_location = '%s')"
                        .formatted(name, LakeConnector.location(location(table))));
        return name;
    }

    private void create(String table, String properties, String moreColumns) throws SQLException {
        rows(trino, copying(table, properties, moreColumns));
    }

    /** The statement that writes the records to a table. */
    String copying(String table, String properties, String moreColumns) {
        return "CREATE TABLE %s WITH (%s) AS SELECT id, name, geometry%s FROM %s"
                .formatted(table, properties, moreColumns, SOURCE);
    }

    @Override
    public void close() throws IOException, SQLException {
        for (String table : tables) {
            rows(trino, "DROP TABLE IF EXISTS " + table);
        }
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
