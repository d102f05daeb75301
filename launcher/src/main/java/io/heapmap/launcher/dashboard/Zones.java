package io.heapmap.launcher.dashboard;

import com.google.common.collect.Lists;
import io.heapmap.launcher.LauncherException;
import io.heapmap.launcher.TrinoServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The polygons by which records are counted. They are copied into a table in the records' reference system.
 *
 * @param nameColumn by default the first that has "name" in its own, or else the first of text
 */
public record Zones(OwnTable polygons, Optional<String> nameColumn) {
    private static final String DEGREES = "EPSG:4326";

    static void defineNone(Setup setup) throws SQLException {
        setup.run("""
                CREATE OR REPLACE VIEW dashboard_zones AS
                SELECT BIGINT '0' AS zone, VARCHAR '' AS name, geometry, x1, y1, x2, y2 FROM dashboard_source WHERE false
                """);
        setup.run("""
                CREATE OR REPLACE VIEW dashboard_zone_pairs AS
                SELECT BIGINT '0' AS zone, VARCHAR '' AS name, path, filename, x1, y1, x2, y2 FROM dashboard_source WHERE false
                """);
    }

    void define(Setup setup, Layer records, Path copy) throws IOException, SQLException {
        Layer zones = polygons.register(setup, "my_zones");
        try {
            List<List<String>> others = setup.query("""
                    SELECT regexp_extract(geometry, '\\w+') FROM my_zones
                    WHERE x1 IS NOT NULL AND NOT regexp_like(geometry, '(?i)^\\s*(SRID=\\d+;)?(MULTI)?POLYGON') LIMIT 1
                    """);
            if (!others.isEmpty()) {
                throw polygons.refusal("a zone must be a polygon, and one is a "
                        + others.getFirst().getFirst());
            }
            setup.run("""
                    CREATE OR REPLACE TABLE dashboard_zones WITH (location = %s, crs = %s) AS
                    SELECT row_number() OVER () AS zone, %s AS name, %s AS geometry FROM my_zones
                    """.formatted(
                            Setup.literal(TrinoServer.location(copy)),
                            Setup.literal(records.crs().orElse("unknown")),
                            name(zones),
                            geometry(zones, records)));
        } catch (SQLException e) {
            throw polygons.refusal(e.getMessage());
        }
        setup.run("""
                CREATE OR REPLACE VIEW dashboard_zone_pairs AS
                SELECT right_zone AS zone, right_name AS name, %s AS path, left_filename AS filename,
                       left_x1 AS x1, left_y1 AS y1, left_x2 AS x2, left_y2 AS y2
                FROM TABLE(system.spatial_join(left_table => 'default.%s', right_table => 'default.dashboard_zones'))
                """.formatted(records.path("left_"), records.table()));
    }

    private String name(Layer zones) {
        List<Layer.Column> texts = zones.columns().stream()
                .filter(column -> column.type().equals("varchar"))
                .toList();
        Optional<Layer.Column> column = nameColumn
                .map(wanted -> zones.columns().stream()
                        .filter(own -> own.name().equalsIgnoreCase(wanted))
                        .findFirst()
                        .orElseThrow(() -> new LauncherException("%s has no column '%s'; give --zone-name one of %s"
                                .formatted(
                                        polygons.location(),
                                        wanted,
                                        Lists.transform(zones.columns(), Layer.Column::name)))))
                .or(() -> Stream.of(
                                texts.stream().filter(own -> own.name().equals("name")),
                                texts.stream().filter(own -> own.name().contains("name")),
                                texts.stream(),
                                zones.columns().stream())
                        .flatMap(Function.identity())
                        .findFirst());
        return "coalesce(%s, format('zone %%d', row_number() OVER ()))"
                .formatted(column.map(Layer.Column::asText).orElse("NULL"));
    }

    private String geometry(Layer zones, Layer records) {
        Optional<String> from = system(zones);
        Optional<String> to = system(records);
        if (from.isPresent() && to.isPresent() && !from.equals(to)) {
            return "st_transform(geometry, %s, %s)".formatted(Setup.literal(from.get()), Setup.literal(to.get()));
        }
        if (zones.geographic() != records.geographic()) {
            throw new LauncherException(
                    "of the zones and the data, one is in degrees and the other in an unknown reference system; name it, as in %s crs=EPSG:27700"
                            .formatted(zones.geographic() ? "--property" : polygons.option()));
        }
        return "geometry";
    }

    private static Optional<String> system(Layer layer) {
        return layer.crs().or(() -> Optional.of(DEGREES).filter(_ -> layer.geographic()));
    }
}
