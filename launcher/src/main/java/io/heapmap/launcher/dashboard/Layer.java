package io.heapmap.launcher.dashboard;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A spatial table, as far as the dashboard has to know it.
 *
 * @param columns its own, without the geometry, the bounds and the file's name
 * @param partitions the columns that its directories spell
 * @param crs the system in which a query sees it, if that is known
 * @param geographic whether its coordinates are degrees
 */
record Layer(String table, List<Column> columns, List<String> partitions, Optional<String> crs, boolean geographic) {
    private static final Set<String> SPATIAL_COLUMNS = Set.of("geometry", "x1", "y1", "x2", "y2", "filename");

    record Column(String name, String type) {
        /** The value as text, which for a date has no time. */
        String asText() {
            return (type.matches("(array|map|row)\\(.*")
                            ? "json_format(try_cast(%s AS json))"
                            : type.equals("varbinary") ? "to_hex(%s)" : "CAST(%s AS varchar)")
                    .formatted(Setup.identifier(name));
        }
    }

    static Layer describe(Setup setup, String table) throws SQLException {
        List<Column> columns = columns(setup, table);
        if (!columns.stream().map(Column::name).toList().containsAll(SPATIAL_COLUMNS)) {
            throw new SQLException(
                    "it has no geometry. Name the fields that hold one, by x_field and y_field or by geometry_field");
        }
        // In the table and its side tables alike, they are the last.
        long levels = columns(setup, table + "$blocks").stream()
                        .dropWhile(column -> !column.name().equals("y2"))
                        .count()
                - 1;
        List<String> partitions =
                columns.stream().skip(columns.size() - levels).map(Column::name).toList();
        String definition = setup.value("SHOW CREATE TABLE " + table);
        Optional<String> crs = property(definition, "to_crs")
                .or(() -> property(definition, "crs"))
                .filter(name -> !name.equalsIgnoreCase("unknown"));
        return new Layer(
                table,
                columns.stream()
                        .filter(column -> !SPATIAL_COLUMNS.contains(column.name()))
                        .toList(),
                partitions,
                crs,
                isGeographic(setup, table, crs));
    }

    private static List<Column> columns(Setup setup, String table) throws SQLException {
        return setup.query("DESCRIBE " + Setup.identifier(table)).stream()
                .map(row -> new Column(row.get(0), row.get(1)))
                .toList();
    }

    private static Optional<String> property(String definition, String name) {
        return Pattern.compile("(?m)^ +" + name + " = '((?:[^']|'')*+)'")
                .matcher(definition)
                .results()
                .findFirst()
                .map(value -> value.group(1).replace("''", "'"));
    }

    /** A projection's unit is far less than a kilometre. With no system to ask, most of the numbers must fit. */
    private static boolean isGeographic(Setup setup, String table, Optional<String> crs) throws SQLException {
        boolean fit = Boolean.parseBoolean(setup.value("""
                SELECT count_if(abs(x1) <= 360 AND abs(y1) <= 90) >= 0.98 * count(x1) FROM (SELECT x1, y1 FROM %s LIMIT 100000)
                """.formatted(table)));
        return crs.isEmpty()
                ? fit
                : crs.get().equals("EPSG:4326")
                        || (fit && Boolean.parseBoolean(setup.value("""
                SELECT try(ST_Length(ST_GeometryFromText(st_transform('LINESTRING (0 0, 0 1)', %s, 'EPSG:4326')))) > 0.1
                """.formatted(Setup.literal(crs.get())))));
    }

    /** An expression for a file's path from the table's location, since each partition may have a part-0.csv. */
    String path(String prefix) {
        return path(partitions.stream().map(name -> prefix + name).toList(), prefix + "filename");
    }

    /** The same in a side table, where a partition's column may have another name. */
    String pathIn(Setup setup, String suffix) throws SQLException {
        List<Column> side = columns(setup, table + "$" + suffix);
        return path(
                side.stream()
                        .skip(side.size() - partitions.size())
                        .map(Column::name)
                        .toList(),
                "filename");
    }

    private String path(List<String> values, String filename) {
        StringBuilder path = new StringBuilder();
        for (int level = 0; level < values.size(); level++) {
            path.append("%s || coalesce(CAST(%s AS varchar), 'NULL') || '/' || "
                    .formatted(Setup.literal(partitions.get(level) + "="), Setup.identifier(values.get(level))));
        }
        return path + filename;
    }
}
