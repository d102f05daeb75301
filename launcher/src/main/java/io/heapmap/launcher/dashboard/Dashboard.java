package io.heapmap.launcher.dashboard;

import com.google.common.collect.Lists;
import io.heapmap.launcher.Project;
import io.heapmap.launcher.SampleData;
import io.heapmap.launcher.sql.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The dashboard over one table: the statements that make its views, and the files that Superset imports.
 *
 * @param headers the table's own, which the views call c1, c2 and so on, since Superset cannot quote every name
 */
public record Dashboard(String script, List<String> headers) {
    public static final Path FILES = Project.examples().resolve("dashboard");

    private static final String TRINO = "localhost:8080";

    /** Makes the tables and views. With no data they show the sample's places, and by default its countries as zones. */
    public static Dashboard create(
            Connection trino, SampleData sample, Optional<OwnTable> data, Optional<Zones> zones, Consumer<String> notes)
            throws IOException, SQLException {
        Setup setup = new Setup(trino, notes);
        setup.run(sample.relocate(Script.read(FILES.resolve("tables.sql"))));
        if (data.isEmpty()) {
            setup.run(sample.relocate(Script.read(FILES.resolve("places.sql"))));
        }
        Layer records = data.isPresent() ? data.get().register(setup, "my_data") : Layer.describe(setup, "places");
        defineSource(
                setup,
                records,
                data.filter(own -> !Files.isDirectory(own.location())).isPresent());
        Path copy = sample.directory().resolve("dashboard_zones");
        if (zones.isPresent()) {
            zones.get().define(setup, records, copy);
        } else if (data.isEmpty()) {
            new Zones(new OwnTable(sample.directory().resolve("countries.csv"), Map.of(), ""), Optional.empty())
                    .define(setup, records, copy);
        } else {
            Zones.defineNone(setup);
        }
        setup.run(Script.read(FILES.resolve("views.sql")));
        setup.run(Script.read(FILES.resolve("maps.sql")));
        return new Dashboard(
                setup.script().replace(sample.directory().toString().replace("'", "''"), "/srv/data"),
                Lists.transform(records.columns(), Layer.Column::name));
    }

    private static void defineSource(Setup setup, Layer records, boolean singleFile) throws SQLException {
        String table = records.table();
        String path = records.path("");
        StringBuilder own = new StringBuilder();
        for (int i = 0; i < records.columns().size(); i++) {
            own.append(",\n       %s AS c%d".formatted(cell(records.columns().get(i)), i + 1));
        }
        setup.run("""
                CREATE OR REPLACE VIEW dashboard_source AS
                SELECT %s AS path, filename, geometry, x1, y1, x2, y2,
                       %s AS shown_path,
                       if(length(geometry) > 500, substr(geometry, 1, 500) || '…', geometry) AS shown_geometry%s
                FROM %s
                """.formatted(path, asHtml(path), own, table));
        setup.run("""
                CREATE OR REPLACE VIEW dashboard_source_totals AS
                SELECT %s AS path, count(*) AS records, min(x1) AS x1, min(y1) AS y1, max(x2) AS x2, max(y2) AS y2
                FROM %s GROUP BY %s
                """.formatted(
                        path,
                        table,
                        Stream.concat(records.partitions().stream().map(Setup::identifier), Stream.of("filename"))
                                .collect(Collectors.joining(", "))));
        setup.run("""
                CREATE OR REPLACE VIEW dashboard_source_files AS
                SELECT %s AS path, length, status, x1, y1, x2, y2 FROM "%s$files"
                """.formatted(records.pathIn(setup, "files"), table));
        setup.run("""
                CREATE OR REPLACE VIEW dashboard_source_blocks AS
                SELECT %s AS path, length, x1, y1, x2, y2 FROM "%s$blocks"
                """.formatted(records.pathIn(setup, "blocks"), table));
        setup.run("""
                CREATE OR REPLACE VIEW dashboard_settings AS
                SELECT %s AS geographic, CAST(%s AS varchar) AS crs, %s AS how_to_index
                """.formatted(
                        records.geographic(),
                        records.crs().map(Setup::literal).orElse("NULL"),
                        Setup.literal(
                                singleFile
                                        ? "For a single file, CREATE TABLE AS makes an indexed copy."
                                        : "In SQL Lab: <code>CALL system.refresh_master('default', '%s')</code>"
                                                .formatted(table))));
    }

    /** Numbers stay numbers, so that they sort as such. */
    private static String cell(Layer.Column column) {
        return column.type().matches("(tiny|small|big)int|integer|double")
                ? Setup.identifier(column.name())
                : asHtml(column.asText());
    }

    /** Superset takes a text with a tag for HTML, and shows any other as it is. */
    private static String asHtml(String text) {
        return "if(strpos(%1$s, '<') > 0, '<span>' || replace(replace(%1$s, '&', '&amp;'), '<', '&lt;') || '</span>', %1$s)"
                .formatted(text);
    }

    /** Writes {@code dashboard.sql}, and the directory {@code heapmap} for a Trino where {@code ./heapmap serve} runs one. */
    public void export(Path directory) throws IOException {
        export(directory, TRINO);
    }

    /** The same for a Trino at a host and port. */
    public void export(Path directory, String trino) throws IOException {
        StringBuilder names = new StringBuilder();
        StringBuilder columns = new StringBuilder();
        for (int i = 0; i < headers.size(); i++) {
            names.append("c%d, ".formatted(i + 1));
            columns.append("- {column_name: c%d, verbose_name: %s}\n".formatted(i + 1, yaml(headers.get(i))));
        }
        try (Stream<Path> files = Files.walk(FILES.resolve("heapmap"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = directory.resolve(FILES.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.writeString(
                        copy,
                        Files.readString(file)
                                .replace(TRINO, trino)
                                .replace("[shown_geometry", "[" + names + "shown_geometry")
                                .replace("- {column_name: shown_geometry", columns + "- {column_name: shown_geometry"));
            }
        }
        Files.writeString(directory.resolve("dashboard.sql"), script);
    }

    private static String yaml(String text) {
        return text.codePoints()
                .mapToObj(c ->
                        c >= ' ' && c <= '~' && c != '"' && c != '\\' ? Character.toString(c) : "\\U%08X".formatted(c))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
