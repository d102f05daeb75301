package io.heapmap.launcher.dashboard;

import io.heapmap.launcher.LauncherException;
import io.heapmap.launcher.TrinoServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A user's file or directory, of which nothing is changed.
 *
 * @param option the one that sets its properties
 */
public record OwnTable(Path location, Map<String, String> properties, String option) {

    /** A master does not say what it indexes. Each shape reads less of a line than those before it, and the last asks the files. */
    private static final List<Map<String, String>> INDEXED_KINDS = List.of(
            Map.of("shape", "osm"),
            Map.of("shape", "wkt"),
            Map.of("shape", "wkt", "geometry_column", "2"),
            Map.of("shape", "osmpoint"),
            Map.of("shape", "rect"),
            Map.of("shape", "point"),
            Map.of("format", "csv"),
            Map.of("format", "geojson"),
            Map.of());

    public OwnTable {
        location = location.toAbsolutePath().normalize();
        if (!Files.exists(location)) {
            throw new LauncherException(location + " does not exist");
        }
    }

    public Path directory() {
        return Files.isDirectory(location) ? location : location.getParent();
    }

    Layer register(Setup setup, String name) throws IOException, SQLException {
        Map<String, String> kind = hasMaster() && !properties.containsKey("format") && !properties.containsKey("shape")
                ? indexedKind(setup, name)
                : Map.of();
        try {
            setup.run(definition(setup, name, kind));
            return Layer.describe(setup, name);
        } catch (SQLException e) {
            throw refusal(e.getMessage());
        }
    }

    LauncherException refusal(String cause) {
        return new LauncherException(
                "%s cannot be shown: %s%nA property is set by %s NAME=VALUE.".formatted(location, cause, option));
    }

    private boolean hasMaster() throws IOException {
        try (Stream<Path> files = Files.walk(location)) {
            return files.skip(1).anyMatch(file -> file.getFileName().toString().startsWith("_master."));
        }
    }

    /** The first way to read the records under which the master describes the most files. */
    private Map<String, String> indexedKind(Setup setup, String name) throws SQLException {
        Map<String, String> best = Map.of();
        long mostFresh = -1;
        for (Map<String, String> kind : INDEXED_KINDS) {
            long fresh = freshFiles(setup, name, kind);
            if (fresh > mostFresh) {
                best = kind;
                mostFresh = fresh;
            }
        }
        if (mostFresh < 0) {
            throw refusal("its records have none of the usual shapes; name theirs, as in shape=wkt");
        }
        if (!best.isEmpty()) {
            setup.say("reading %s with %s; %s NAME=VALUE sets another".formatted(location, best, option));
        }
        return best;
    }

    /** Negative if the first records cannot be read that way. */
    private long freshFiles(Setup setup, String name, Map<String, String> kind) throws SQLException {
        try {
            setup.query(definition(setup, name, kind));
            return Long.parseLong(setup.value("""
                SELECT if(count(x1) > 0, (SELECT count_if(status = 'fresh') FROM "%s$files"), -1)
                FROM (SELECT x1 FROM %<s LIMIT 1000)
                """.formatted(name)));
        } catch (SQLException _) {
            return -1;
        } finally {
            setup.query("DROP TABLE IF EXISTS " + name);
        }
    }

    private String definition(Setup setup, String table, Map<String, String> kind) throws SQLException {
        Map<String, String> types = setup
                .query(
                        "SELECT property_name, type FROM system.metadata.table_properties WHERE catalog_name = 'heapmap'")
                .stream()
                .collect(Collectors.toMap(List::getFirst, List::getLast));
        // The dashboard reports a deleted file, in place of an error in every chart.
        Map<String, String> all = new LinkedHashMap<>(Map.of("ignore_missing_files", "true"));
        all.putAll(kind);
        all.putAll(properties);
        all.put("location", TrinoServer.location(location));
        for (String name : all.keySet()) {
            if (!types.containsKey(name)) {
                throw new LauncherException("there is no table property '%s'; use one of %s"
                        .formatted(name, types.keySet().stream().sorted().toList()));
            }
        }
        // Trino's CALL takes no parameters, so the values are quoted.
        return all.keySet().stream()
                .map(name -> ",\n    %s => CAST(%s AS %s)"
                        .formatted(
                                Setup.identifier(name.toUpperCase(Locale.ROOT)),
                                Setup.literal(all.get(name)),
                                types.get(name)))
                .collect(Collectors.joining(
                        "",
                        "CALL system.register_table(schema_name => 'default', table_name => '%s'".formatted(table),
                        ")"));
    }
}
