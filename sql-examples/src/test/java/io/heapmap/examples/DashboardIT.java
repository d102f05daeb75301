package io.heapmap.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.io.MoreFiles;
import io.heapmap.launcher.LauncherException;
import io.heapmap.launcher.dashboard.Dashboard;
import io.heapmap.launcher.dashboard.OwnTable;
import io.heapmap.launcher.dashboard.Zones;
import io.heapmap.launcher.sql.TrinoSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Envelope;
import org.yaml.snakeyaml.Yaml;

/** The dashboard's views, asked as Superset asks them. */
class DashboardIT {
    private static final String BOX = "2.300005 48.860005 2.340005 48.890005";
    private static final Envelope ENVELOPE = new Envelope(2.300005, 2.340005, 48.860005, 48.890005);

    private Connection connection;
    private Workspace workspace;
    private Path directory;

    @BeforeEach
    void connect() throws IOException, SQLException {
        connection = SharedCluster.get().server().connect();
        workspace = Workspace.reset(
                new TrinoSession(connection), SharedCluster.get().data());
        directory = workspace.data().directory();
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void theSampleFillsEveryDatasetAndItsFiltersPrune() throws IOException, SQLException {
        Dashboard.create(connection, workspace.data(), Optional.empty(), Optional.empty(), _ -> {})
                .export(directory);

        for (Path file : MoreFiles.listFiles(directory.resolve("heapmap/datasets/heapmap"))) {
            Map<String, ?> dataset = new Yaml().load(Files.readString(file));
            String columns = ((List<?>) dataset.get("columns"))
                    .stream()
                            .map(column -> (String) ((Map<?, ?>) column).get("column_name"))
                            .collect(Collectors.joining(", "));
            assertThat(column("SELECT concat_ws('', %s) FROM (SELECT %s FROM %s LIMIT 1)"
                            .formatted(
                                    columns.replaceAll("\\w+", "CAST($0 AS varchar)"),
                                    columns,
                                    dataset.get("table_name"))))
                    .as(file.toString())
                    .singleElement()
                    .asString()
                    .isNotEmpty();
        }
        assertThat(html("density", "")).contains("class=\"coast\"");
        long all = Long.parseLong(column("SELECT count(*) FROM places").getFirst());
        String file = column("SELECT min(filename) FROM places").getFirst();
        for (String view : List.of("totals", "density", "map", "zone_map")) {
            assertThat(rowsRead("SELECT html FROM dashboard_%s WHERE region IN ('Belgium')".formatted(view)))
                    .as(view)
                    .isLessThan(all / 10);
        }
        assertThat(rowsRead("SELECT html FROM dashboard_density WHERE file IN ('%s')".formatted(file)))
                .isLessThan(all / 2);
        assertThat(rowsRead("SELECT html FROM dashboard_totals")).isLessThan(all / 10);

        String lookup = "SELECT looked_up || value FROM dashboard_lookup WHERE key IN ('user-00042', '<nobody>')";
        assertThat(column(lookup))
                .containsExactlyInAnyOrder(
                        "<span>user-00042</span><span>554</span>",
                        "<span>&lt;nobody></span><span class=\"warning\">no such key</span>");
        assertThat(rowsRead(lookup)).isLessThan(100);
    }

    @Test
    void aCityIsShownWhateverItsOutlierAndItsNames() throws Exception {
        Path zones = City.convert(
                City.writeZones(directory.resolve("zones.csv")), directory.resolve("zones.gpkg"), "EPSG:2154");
        Dashboard dashboard = show(City.writePlaces(directory.resolve("city.csv")), zones);

        assertThat(dashboard.headers())
                .containsExactlyElementsOf(City.HEADERS.stream()
                        .map(header -> header.toLowerCase(Locale.ROOT))
                        .toList());
        assertThat(column("SELECT DISTINCT c8 FROM dashboard_records")).containsExactly("2031-01-05");
        assertThat(html("totals", ""))
                .contains(">25,000<", "Not indexed", "CREATE TABLE AS")
                .doesNotContain("Changed", "refresh_master");

        String density = html("density", "");
        List<String> cells = found("title=\"([\\d,]+) records? around", density);
        assertThat(cells).hasSizeGreaterThan(1000);
        assertThat(cells.stream().mapToLong(DashboardIT::number).sum()).isEqualTo(City.SIZE - 1);
        assertThat(Double.valueOf(found("Densest: .* around (\\S+) ", density).getFirst()))
                .isCloseTo(City.MARKET.x, within(0.004));
        assertThat(density).contains("Show all", "class=\"plain\"");
        assertThat(overlay(density)).contains(">2 km<");

        for (String region : List.of(BOX, BOX.replace(" ", ", "), "Paris: " + BOX.replace(" ", ","))) {
            assertThat(column("SELECT count(*) FROM dashboard_records WHERE region IN ('%s')".formatted(region)))
                    .containsExactly(Long.toString(City.count(ENVELOPE)));
        }
        assertThat(records("WHERE region IN ('france')")).isEqualTo(City.SIZE - 1);
        assertThat(html("totals", "WHERE region IN ('<Paris')")).contains("“&lt;Paris” is no region");
        assertThat(html("density", "WHERE region IN ('10 10 11 11')")).contains("No record is here", "Zoom out");

        List<Double> heights = found("d=\"M[-\\d.]+ ([\\d.]+)H[^\"]+z\"/>", overlay(html("map", ""))).stream()
                .map(Double::valueOf)
                .toList();
        assertThat(heights.stream()
                        .collect(Collectors.groupingBy(y -> (int) (y / 135), Collectors.counting()))
                        .values())
                .filteredOn(dots -> dots > 200)
                .as("the dots in each quarter of the map")
                .hasSize(4);

        assertZonesAreCounted();
        assertThat(html("zone_map", ""))
                .contains("title=\"&lt;i&gt;Old &quot;town&quot;&lt;/i&gt; &#123;marks}: %,d records"
                        .formatted(City.count(ENVELOPE)));
    }

    @ParameterizedTest
    @CsvSource({
        "city.shp, EPSG:2154",
        "city.shp.zip, EPSG:3857",
        "city.gpkg, EPSG:32631",
        "city.fgb, EPSG:4258",
        "city.geojson, EPSG:4326"
    })
    void everyFormatAndSystemGivesTheSameCountsAndScale(String name, String crs) throws Exception {
        Path places = City.writePlaces(directory.resolve("city.csv"));
        // Not every projection reaches 0, 0.
        Files.write(
                places,
                Files.readAllLines(places).stream()
                        .filter(line -> !line.endsWith(",0.00000"))
                        .toList());
        show(City.convert(places, directory.resolve(name), crs), City.writeZones(directory.resolve("zones.csv")));

        assertZonesAreCounted();
        assertThat(overlay(html("density", ""))).contains(">2 km<");
    }

    @Test
    void filesOfOneNameInTwoPartitionsStayApart() throws IOException, SQLException {
        // The list of files has a column called status too.
        Path table = directory.resolve("table");
        Path first = Files.createDirectories(table.resolve("status=1")).resolve("part-0.csv");
        Files.writeString(first, "id,lon,lat\n1,1,1\n2,2,2\n");
        Files.writeString(
                Files.createDirectories(table.resolve("status=2")).resolve("part-0.csv"),
                "id,lon,lat\n3,1,1\n4,5,5\n5,,\n");
        show(table, null);

        assertThat(column("SELECT format('%s %d', path, records) FROM dashboard_files"))
                .containsExactlyInAnyOrder("status=1/part-0.csv 2", "status=2/part-0.csv 3");
        assertThat(records("WHERE file IN ('status=1/part-0.csv', 'status=2/part-0.csv')"))
                .isEqualTo(5);
        assertThat(column("SELECT c1 FROM dashboard_records WHERE file IN ('status=2/part-0.csv')"))
                .containsExactlyInAnyOrder("3", "4", "5");
        assertThat(records("WHERE file IN ('status=2/part-0.csv') AND region IN ('0 0 3 3')"))
                .isEqualTo(1);

        workspace.run(
                found("Not indexed.*<code>(.*)</code>", html("totals", "")).getFirst());
        assertThat(html("totals", "")).contains("The index describes every file");
        Files.writeString(first, "6,3,3\n", APPEND);
        assertThat(html("totals", "")).contains(">6<", "Changed or new since indexing: 1.");
    }

    @Test
    void aWrittenTableThatLostAPartShowsTheRest() throws IOException, SQLException {
        workspace.run("""
                CREATE TABLE written WITH (location = '/srv/data/written') AS SELECT 'POINT (1 1)' AS geometry, ARRAY['<a>'] AS tags;
                INSERT INTO written (geometry, tags) VALUES ('POLYGON ((2 2, 3 2, 3 3, 2 2))', ARRAY['<b>'])
                """);
        Files.delete(directory
                .resolve("written")
                .resolve(column("SELECT filename FROM written WHERE x1 = 1").getFirst()));
        show(directory.resolve("written"), null);

        assertThat(html("totals", "")).contains(">1<", "Deleted, and left out: 1.");
        assertThat(html("map", "")).contains("class=\"file fresh\"");
        assertThat(html("zone_map", "")).contains("--zones FILE");
        assertThat(column("SELECT c1 FROM dashboard_records")).containsExactly("<span>[\"&lt;b>\"]</span>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name;x     | geometry;"POLYGON ((0 0, 1 0, 1 1, 0 0))"              | it has no geometry
            lon,lat;1,1 | lon,lat;1,1                                           | a zone must be a polygon, and one is a POINT
            lon,lat;1,1 | geometry;"POLYGON ((5e5 5e5, 6e5 5e5, 6e5 6e5, 5e5 5e5))" | --zones-property crs=
            """)
    void whatCannotBeShownIsRefusedWithItsCause(String data, String zones, String cause) throws IOException {
        Path dataFile = Files.writeString(directory.resolve("data.csv"), data.replace(';', '\n') + "\n");
        Path zonesFile = Files.writeString(directory.resolve("zones.csv"), zones.replace(';', '\n') + "\n");

        assertThatThrownBy(() -> show(dataFile, zonesFile))
                .isInstanceOf(LauncherException.class)
                .hasMessageContaining(cause);
    }

    private void assertZonesAreCounted() throws SQLException {
        assertThat(column("SELECT records FROM dashboard_zone_counts"))
                .containsExactlyInAnyOrderElementsOf(City.ZONES.values().stream()
                        .map(City::count)
                        .map(String::valueOf)
                        .toList());
    }

    private Dashboard show(Path data, Path zones) throws IOException, SQLException {
        return Dashboard.create(
                connection,
                workspace.data(),
                Optional.of(new OwnTable(data, Map.of(), "--property")),
                Optional.ofNullable(zones)
                        .map(file -> new Zones(new OwnTable(file, Map.of(), "--zones-property"), Optional.empty())),
                _ -> {});
    }

    private String html(String view, String where) throws SQLException {
        List<String> cells = column("SELECT html FROM dashboard_%s %s LIMIT 2".formatted(view, where));
        assertThat(cells).hasSize(1);
        return cells.getFirst();
    }

    private long records(String where) throws SQLException {
        return number(found("class=\"records\">([^<]+)", html("totals", where)).getFirst());
    }

    private long rowsRead(String query) throws SQLException {
        return found(
                        "(?s)Scan\\w*\\[table = heapmap:(?:default\\.(?:places|users)|system\\.spatial_join)[^$].*?Input: (\\d+) row",
                        column("EXPLAIN ANALYZE " + query).getFirst())
                .stream()
                .mapToLong(Long::parseLong)
                .reduce(Long::sum)
                .orElseThrow();
    }

    private List<String> column(String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    private static String overlay(String map) {
        return new String(
                Base64.getDecoder().decode(found("base64,([^\"]+)", map).getLast()), UTF_8);
    }

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static long number(String text) {
        return Long.parseLong(text.replace(",", ""));
    }
}
