package io.heapmap.trino.spatial;

import static io.heapmap.trino.TestingTrino.assertFails;
import static io.heapmap.trino.TestingTrino.execute;
import static io.heapmap.trino.TestingTrino.hasGeospatial;
import static io.heapmap.trino.TestingTrino.newDirectory;
import static io.heapmap.trino.TestingTrino.newName;
import static io.heapmap.trino.TestingTrino.rows;
import static io.heapmap.trino.TestingTrino.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapmap.testing.Gdal;
import io.heapmap.testing.ReferenceData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReferenceSystemsTest {
    /** Where PROJ puts (530000 180000) of the British grid, to some metres. */
    private static final double LONDON_X = -0.12835;

    private static final String FEATURE =
            "{\"type\":\"Feature\",\"properties\":{\"n\":1},\"geometry\":{\"type\":\"Point\",\"coordinates\":[530000,180000]}}";
    private static final String MEMBER =
            "\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"urn:ogc:def:crs:EPSG::27700\"}}";

    @Test
    void everyReferenceFileHasTheSystemThatGdalFinds() throws IOException {
        for (String line : Files.readAllLines(ReferenceData.path("gis/expected.tsv")).stream()
                .skip(1)
                .toList()) {
            String[] fields = line.split("\t", -1);
            if (!fields[0].contains("nogeo")) {
                String shown = shown(register(ReferenceData.path("gis/" + fields[0]), ""));
                switch (fields[7]) {
                    // These spell out WGS 84 in a way for which GDAL names no code.
                    case "" ->
                        assertThat(shown.contains("crs =")).as(fields[0]).isEqualTo(fields[0].endsWith("_geo.parquet"));
                    case "custom" -> assertThat(shown).contains("crs = '{");
                    default ->
                        assertThat(shown)
                                .as(fields[0])
                                .contains("crs = '%s'".formatted(fields[7].replace("OGC:CRS84", "EPSG:4326")));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "geoparquet/example-crs_vermont-utm_geo.parquet",
                "geoparquet/example-crs_vermont-custom_geo.parquet",
                "flatgeobuf/example-crs_vermont-utm.fgb"
            })
    void vermontComesToDegreesThoughItsFileHasBoundsInMetres(String file) {
        String table = register(ReferenceData.path("gis/" + file), ", to_crs => 'EPSG:4326'");
        List<Object> bounds = rows("SELECT x1, y2 FROM %s WHERE x1 < -73 AND y2 > 45".formatted(table))
                .getFirst();
        assertThat((Double) bounds.get(0)).isCloseTo(-73.4296726142165, within(1e-7));
        assertThat((Double) bounds.get(1)).isCloseTo(45.00831248634144, within(1e-7));
    }

    @Test
    void filesThatDisagreeAreAnErrorUnlessConverted() throws IOException, InterruptedException {
        Path directory = newDirectory();
        shapefile(directory.resolve("a.shp"), "EPSG:27700");
        String table = register(directory, "");
        assertThat(shown(table)).contains("crs = 'EPSG:27700'");
        shapefile(directory.resolve("b.shp"), "EPSG:3857");

        assertFails("SELECT count(*) FROM " + table).hasMessageContainingAll("b.shp", "EPSG:3857", "to_crs");
        assertFails("SELECT * FROM TABLE(system.read(location => '%s'))".formatted(directory))
                .hasMessageContainingAll("a.shp", "b.shp", "to_crs");
        execute("ALTER TABLE %s SET PROPERTIES to_crs = 'EPSG:4326'".formatted(table));
        assertThat(rows("SELECT round(x1, 4), round(y1, 4) FROM " + table))
                .containsExactly(List.of(-0.1, 51.5), List.of(-0.1, 51.5));

        Files.delete(directory.resolve("b.prj"));
        assertFails("SELECT * FROM TABLE(system.read(location => '%s'))".formatted(directory))
                .hasMessageContainingAll("b.shp", "set crs");
    }

    @Test
    void aSetSystemOverridesTheFilesAndOneThatWasReadFollowsThem() throws IOException, InterruptedException {
        Path grid = shapefile(newDirectory().resolve("a.shp"), "EPSG:27700");
        assertThat(shown(register(grid, ", crs => 'epsg:2263'")))
                .contains(" crs = 'EPSG:2263'", "overridden_crs = 'EPSG:27700'");
        assertThat(value("SELECT count(x1) FROM " + register(grid, ", crs => 'unknown'")))
                .isEqualTo(1L);
        assertFails("SELECT * FROM TABLE(system.read(location => '%s', crs => 'unknown', to_crs => 'EPSG:4326'))"
                        .formatted(grid))
                .hasMessageContaining("set crs");

        String table = register(grid, "");
        execute("ALTER TABLE %s SET PROPERTIES location = '%s'"
                .formatted(table, shapefile(newDirectory().resolve("a.shp"), "EPSG:3857")));
        assertThat(shown(table)).contains(" crs = 'EPSG:3857'").doesNotContain("overridden_crs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"heap/zip_areas", "indexed/zip_strplus"})
    void noIndexChangesWhatIsConverted(String data) throws IOException {
        Path directory = newDirectory();
        try (Stream<Path> files = Files.list(ReferenceData.path(data))) {
            for (Path file : files.toList()) {
                Files.copy(file, directory.resolve(file.getFileName()), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        String plain = register(directory, ", shape => 'rect'");
        String table = register(directory, ", shape => 'rect', crs => 'EPSG:4326', to_crs => 'EPSG:3857'");
        Object extent = value("SELECT st_file_mbr(geometry).x1 FROM " + plain);
        Object expected =
                value("SELECT count(*) FROM %s WHERE st_mbr(st_transform(geometry, 'EPSG:4326', 'EPSG:3857')).x1 < -1e7"
                        .formatted(plain));
        assertThat((Long) expected).isBetween(1L, 2999L);

        for (int pass = 0; pass < 2; pass++) {
            assertThat(value("SELECT count(*) FROM %s WHERE x1 < -1e7".formatted(table)))
                    .isEqualTo(expected);
            assertThat(rows("SELECT count(*), min(x1) FROM " + table))
                    .containsExactly(List.of(3000L, value("SELECT min(st_mbr(geometry).x1) FROM " + table)));
            execute("CALL system.refresh_master('default', '%s')".formatted(table));
        }
        assertThat(rows("SELECT * FROM \"%s$mismatches\"".formatted(table))).isEmpty();
        assertThat(rows("SELECT DISTINCT status FROM \"%s$files\"".formatted(table)))
                .containsExactly(List.of("fresh"));
        assertThat(value("SELECT min(x1) FROM %s WHERE x1 BETWEEN -180 AND 0".formatted(plain)))
                .isEqualTo(extent);
        assertFails("INSERT INTO %s (geometry) VALUES ('POINT (1 2)')".formatted(table))
                .hasMessageContaining("to_crs");
    }

    @Test
    void textFilesNameTheirSystem() throws IOException, InterruptedException {
        Path directory = newDirectory();
        Files.writeString(directory.resolve("prj.prj"), Gdal.run("gdalsrsinfo", "-o", "wkt_esri", "EPSG:27700"));
        Map<String, String> files = Map.of(
                "prj.csv", "n,x,y\n1,530000,180000\n",
                "ewkt.csv", "n,geom\n1,SRID=27700;POINT (530000 180000)\n",
                "first.geojson", "{\"type\":\"FeatureCollection\",%s,\"features\":[%s]}".formatted(MEMBER, FEATURE),
                "last.geojson", "{\"type\":\"FeatureCollection\",\"features\":[%s],%s}".formatted(FEATURE, MEMBER),
                "postgis.geojson", FEATURE.replace("\"coordinates", MEMBER + ",\"coordinates"));
        for (Map.Entry<String, String> file : files.entrySet()) {
            String table = register(
                    Files.writeString(directory.resolve(file.getKey()), file.getValue()), ", to_crs => 'EPSG:4326'");
            assertThat(shown(table)).as(file.getKey()).contains(" crs = 'EPSG:27700'");
            assertThat((Double) value("SELECT x1 FROM " + table)).isCloseTo(LONDON_X, within(1e-4));
        }
        assertThat(shown(register(Files.writeString(directory.resolve("a.csv"), "lon,lat\n1,2\n"), "")))
                .contains("crs = 'EPSG:4326'");

        Path unnamed = Files.writeString(directory.resolve("unnamed.geojson"), FEATURE);
        assertFails("SELECT x1 FROM " + register(unnamed, ", to_crs => 'EPSG:3857'"))
                .hasMessageContainingAll("unnamed.geojson", "no longitude and latitude");
        assertThat((Double)
                        value("SELECT x1 FROM " + register(unnamed, ", crs => 'EPSG:27700', to_crs => 'EPSG:4326'")))
                .isCloseTo(LONDON_X, within(1e-4));

        String collection = "{\"type\":\"FeatureCollection\",\"features\":[%s],%s}"
                .formatted(String.join(",", Collections.nCopies(30_000, FEATURE)), MEMBER);
        Path compressed = directory.resolve("large.geojson.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(compressed))) {
            out.write(collection.getBytes(UTF_8));
        }
        for (Path large : List.of(Files.writeString(directory.resolve("large.geojson"), collection), compressed)) {
            assertThat(shown(register(large, ""))).contains(" crs = 'EPSG:27700'");
            assertThat((Double)
                            value("SELECT x1 FROM %s LIMIT 1".formatted(register(large, ", to_crs => 'EPSG:4326'"))))
                    .isCloseTo(LONDON_X, within(1e-4));
        }
    }

    @Test
    void anSridAgreesWithTheTableOrIsAnError() throws IOException {
        Path late = Files.writeString(
                newDirectory().resolve("a.csv"),
                "n,geom\n" + "1,POINT (1 2)\n".repeat(2000) + "2,SRID=27700;POINT (530000 180000)\n");
        assertFails("SELECT count(*) FROM " + register(late, "")).hasMessageContaining("set crs = 'EPSG:27700'");
        assertFails("SELECT count(*) FROM " + register(late, ", crs => 'EPSG:4326'"))
                .hasMessageContainingAll("record at byte", "to_crs");
        assertThat(value("SELECT count(*) FROM " + register(late, ", crs => 'EPSG:27700'")))
                .isEqualTo(2001L);
        assertThat((Double)
                        value("SELECT min(x1) FROM " + register(late, ", crs => 'EPSG:4326', to_crs => 'EPSG:4326'")))
                .isCloseTo(LONDON_X, within(1e-4));

        String create = "CREATE TABLE %s WITH (format = 'csv', location = '%s'%s) AS SELECT %s AS geometry";
        for (String geometry : List.of(
                "'SRID=4326;POINT (1 2)'",
                "X'0101000020E6100000000000000000F03F0000000000000040'",
                "'0101000020E6100000000000000000F03F0000000000000040'")) {
            String table = newName("srid");
            assertFails(create.formatted(table, newDirectory(), "", geometry))
                    .hasMessageContaining("crs = 'EPSG:4326'");
            assertFails(create.formatted(table, newDirectory(), ", crs = 'EPSG:3857'", geometry))
                    .hasMessageContaining("an SRID");
            execute(create.formatted(table, newDirectory(), ", crs = 'EPSG:4326'", geometry));
            assertThat(value("SELECT geometry FROM " + table)).isEqualTo("POINT (1 2)");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withNoCrsOnlyTheSridOfTheFirstRecordsIsReadPast(boolean csv) throws IOException {
        String header = csv ? "wkt,n\n" : "";
        String end = csv ? ",1\n" : "\n";
        Path directory = newDirectory();
        Path first = Files.writeString(directory.resolve("a.txt"), header + ("POINT (1 2)" + end).repeat(2000));
        String table = csv ? newName("declared") : register(directory, ", shape => 'wkt'");
        if (csv) {
            execute(
                    "CREATE TABLE %s (n bigint, x2 double) WITH (location = '%s', format = 'csv', geometry_field = 'wkt')"
                            .formatted(table, directory));
        }
        String british = header + "SRID=27700;POINT (530000 180000)" + end;
        Files.writeString(directory.resolve("b.txt"), british);
        assertFails("SELECT max(x2) FROM " + table).hasMessageContainingAll("b.txt", "set crs = 'EPSG:27700'");

        // As a table is that an earlier release defined over such records.
        Files.writeString(first, british);
        assertThat(value("SELECT sum(x2) FROM " + table)).isEqualTo(1_060_000.0);
        Files.writeString(directory.resolve("c.txt"), header + "SRID=4326;POINT (1 2)" + end);
        assertFails("SELECT sum(x2) FROM " + table).hasMessageContainingAll("c.txt", "crs = 'unknown'");
        execute("ALTER TABLE %s SET PROPERTIES crs = 'unknown'".formatted(table));
        assertThat(value("SELECT sum(x2) FROM " + table)).isEqualTo(1_060_001.0);
    }

    @Test
    void withNoCrsEveryPartitionIsHeldToTheSridOfTheFirst() throws IOException {
        Path directory = newDirectory();
        Path first = Files.writeString(partition(directory, 1).resolve("a.txt"), "POINT (1 2)\n");
        String table = register(directory, ", shape => 'wkt'");
        String british = "SRID=27700;POINT (530000 180000)\n";
        Files.writeString(partition(directory, 2).resolve("b.txt"), british);
        assertFails("SELECT max(x2) FROM " + table).hasMessageContainingAll("b.txt", "set crs = 'EPSG:27700'");

        Files.writeString(first, british);
        assertThat(value("SELECT sum(x2) FROM " + table)).isEqualTo(1_060_000.0);
        Files.writeString(partition(directory, 3).resolve("c.txt"), "SRID=4326;POINT (1 2)\n");
        assertFails("SELECT sum(x2) FROM " + table).hasMessageContainingAll("c.txt", "crs = 'unknown'");
        assertFails("CALL system.refresh_master('default', '%s')".formatted(table))
                .hasMessageContaining("c.txt");
    }

    @Test
    void withNoCrsTheFilesOfAllPartitionsMustAgree() throws IOException, InterruptedException {
        Path directory = newDirectory();
        shapefile(partition(directory, 1).resolve("a.shp"), "EPSG:27700");
        Files.delete(partition(directory, 1).resolve("a.prj"));
        String table = register(directory, "");
        shapefile(partition(directory, 2).resolve("b.shp"), "EPSG:27700");
        assertThat(value("SELECT count(x1) FROM " + table)).isEqualTo(2L);

        shapefile(partition(directory, 3).resolve("c.shp"), "EPSG:3857");
        for (String result : List.of("max(x1)", "count(*)", "st_file_mbr(geometry)")) {
            assertFails("SELECT %s FROM %s".formatted(result, table))
                    .hasMessageContainingAll("b.shp", "c.shp", "to_crs");
        }
        execute("ALTER TABLE %s SET PROPERTIES crs = 'EPSG:27700', to_crs = 'EPSG:4326'".formatted(table));
        assertThat(rows("SELECT round(x1, 4), round(y1, 4), count(*) FROM %s GROUP BY 1, 2".formatted(table)))
                .containsExactly(List.of(-0.1, 51.5, 3L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"geoparquet", "csv", "geojson"})
    void anInsertTakesWkbInHexAndTheTextOfAGeometry(String format) throws IOException {
        assumeTrue(hasGeospatial());
        String table = newName("inserted");
        execute("CREATE TABLE %s WITH (format = '%s', location = '%s') AS SELECT 1 AS n, ST_Point(1, 2) AS geometry"
                .formatted(table, format, newDirectory()));
        execute(
                "INSERT INTO %s (n, geometry) VALUES (2, to_hex(ST_AsBinary(ST_Point(1, 2)))), (3, ST_AsText(ST_Point(1, 2)))"
                        .formatted(table));
        assertThat(value("SELECT count(*) FROM %s WHERE geometry = 'POINT (1 2)'".formatted(table)))
                .isEqualTo(3L);
    }

    @Test
    void stTransformTakesEveryEncoding() {
        assertThat((String) value("SELECT st_transform('POINT Z (180 0 7)', 'OGC:CRS84', 'EPSG:3857')"))
                .matches("POINT Z \\(2\\.?0037508\\.?34\\S* 0 7\\)");
        assertThat(value("SELECT st_transform(CAST(NULL AS varchar), 'EPSG:4326', 'EPSG:3857')"))
                .isNull();
        assertThat(value("SELECT try(st_transform('POINT (0 91)', 'EPSG:4326', 'EPSG:3857'))"))
                .isNull();
        assertFails("SELECT st_transform('POINT (1 2)', 'unknown', 'EPSG:3857')")
                .hasMessageContaining("two known");
        assertFails("SELECT st_transform('SRID=2263;POINT (1 2)', 'EPSG:4326', 'EPSG:3857')")
                .hasMessageContaining("SRID");

        assumeTrue(hasGeospatial());
        assertThat(value("SELECT st_transform(ST_Envelope(ST_LineFromText('LINESTRING (1 2, 3 4)')), '4326', '4326')"))
                .isEqualTo("POLYGON ((1 2, 3 2, 3 4, 1 4, 1 2))");
        assertThat(rows("""
                SELECT wkt FROM (SELECT wkt, ST_GeometryFromText(wkt) AS g FROM (VALUES %s) t (wkt))
                WHERE st_transform(g, 'EPSG:4326', 'EPSG:3857') <> st_transform(ST_AsText(g), 'EPSG:4326', 'EPSG:3857')
                   OR st_transform(ST_AsBinary(g), 'EPSG:4326', 'EPSG:3857') <> st_transform(ST_AsText(g), 'EPSG:4326', 'EPSG:3857')
                """.formatted(HandingOverTest.GEOMETRIES))).isEmpty();
    }

    private static Path partition(Path table, int day) throws IOException {
        return Files.createDirectories(table.resolve("day=" + day));
    }

    private static Path shapefile(Path file, String crs) throws IOException, InterruptedException {
        Path source = Files.writeString(newDirectory().resolve("a.csv"), "n,WKT\n1,POINT (-0.1 51.5)\n");
        Gdal.run("ogr2ogr", "-select", "n", "-s_srs", "EPSG:4326", "-t_srs", crs, file.toString(), source.toString());
        return file;
    }

    private static String register(Path location, String arguments) {
        String table = newName("referenced");
        execute("CALL system.register_table(schema_name => 'default', table_name => '%s', location => '%s'%s)"
                .formatted(table, location, arguments));
        return table;
    }

    private static String shown(String table) {
        return (String) value("SHOW CREATE TABLE " + table);
    }
}
