package io.heapmap.geometry.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.esri.core.geometry.ogc.OGCGeometry;
import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.GeometryListener;
import io.heapmap.geometry.InvalidGeometryException;
import io.heapmap.testing.Mutator;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;

/** Damaged input gives finite bounds or our own error, whatever bytes lie around it. */
class GeometryFuzzTest {
    private static final int QUICK_INPUTS = 20_000;
    private static final String CURVES_WKB = "010A00000001000000010800000003000000" + "0000000000000000".repeat(2)
            + "0000000000000040" + "0000000000000000".repeat(3);

    private static final GeometryListener NO_FAST_PATH = new GeometryListener() {};

    private final GeometryScanner scanner = new GeometryScanner();

    @Test
    void wkt() {
        RandomGeometries random = new RandomGeometries(3);
        List<String> samples = new ArrayList<>(EsriShapeScannerTest.wkt());
        samples.add(
                "SRID=4326;MULTISURFACE (CURVEPOLYGON (COMPOUNDCURVE (CIRCULARSTRING (0 0, 3 4, 10 0), (10 0, 0 0))))");
        for (Supplier<String> kind : List.<Supplier<String>>of(random::wkt, random::detailed, random::shortPoint)) {
            Stream.generate(kind).filter(wkt -> wkt.length() < 1200).limit(40).forEach(samples::add);
        }
        new Mutator(1, utf8(samples.stream())).fuzz(QUICK_INPUTS, input -> {
            assertThat(check(GeometryScanner::scanText, input))
                    .isEqualTo(outcome(() -> Scans.corners(
                            new GeometryScanner(new Bounds(), NO_FAST_PATH).scanText(input, 0, input.length))));
        });
    }

    @Test
    void numberLists() {
        List<byte[]> samples = utf8(
                Stream.of("1.5,-2,3e2,4", "-97.019516,42.00409712", "+1234567.12345678,.5", "0,23.904153680118185"));
        new Mutator(7, samples).fuzz(QUICK_INPUTS, input -> {
            if (check(GeometryScanner::scanText, input) instanceof List<?> corners) {
                for (String number : new String(input, UTF_8).split(",", -1)) {
                    assertThat(corners.contains(Double.valueOf(number)))
                            .as(number)
                            .isTrue();
                }
            }
        });
    }

    @Test
    void hexWkb() throws ParseException {
        List<byte[]> samples = utf8(wkbSamples().stream()
                .map(HexFormat.of()::formatHex)
                .flatMap(hex -> Stream.of(hex, "\\x" + hex.toUpperCase(Locale.ROOT))));
        new Mutator(8, samples).fuzz(QUICK_INPUTS, input -> check(GeometryScanner::scanText, input));
    }

    @Test
    void wkb() throws ParseException {
        new Mutator(2, wkbSamples()).fuzz(QUICK_INPUTS, input -> check(GeometryScanner::scanWkb, input));
    }

    @Test
    void hiveShapes() {
        List<byte[]> samples = EsriShapeScannerTest.wkt().stream()
                .map(wkt ->
                        EsriShapeScannerTest.hiveValue(OGCGeometry.fromText(wkt).getEsriGeometry(), 0, 3))
                .toList();
        new Mutator(3, samples).fuzz(QUICK_INPUTS, input -> check(GeometryScanner::scanHiveBinary, input));
    }

    @Test
    void trinoShapes() {
        List<byte[]> samples = EsriShapeScannerTest.wkt().stream()
                .map(OGCGeometry::fromText)
                .flatMap(one ->
                        Stream.of(one, EsriShapeScannerTest.collection(one, OGCGeometry.fromText("POINT (1 2)"))))
                .map(EsriShapeScannerTest::trinoValue)
                .toList();
        new Mutator(4, samples).fuzz(QUICK_INPUTS, input -> check(GeometryScanner::scanTrinoShape, input));
    }

    @Test
    void geoJson() {
        List<byte[]> samples = utf8("""
                {"type":"Point","coordinates":[1.5,-2e3,null]}
                {"coordinates":[[[[0,0],[4,0,1],[0,3]]],[]],"bbox":[0,0,4,3],"type":"MultiPolygon"}
                {"type":"GeometryCollection","geometries":[{"type":"LineString","coordinates":[[1,2],[3,4]]}]}
                {"type":"FeatureCollection","features":[{"type":"Feature","geometry":null,"properties":{"é":"\\u00e9"}}]}
                """.lines());
        new Mutator(5, samples).fuzz(QUICK_INPUTS, input -> check(GeometryScanner::scanText, input));
    }

    private static List<byte[]> wkbSamples() throws ParseException {
        List<byte[]> samples = new ArrayList<>(List.of(HexFormat.of().parseHex(CURVES_WKB)));
        for (String wkt : EsriShapeScannerTest.wkt()) {
            int variant = samples.size() % 3;
            String text = variant == 0 ? "GEOMETRYCOLLECTION (" + wkt + ", POINT (1 2))" : wkt;
            samples.add(
                    new WKBWriter(2 + variant / 2, 1 + variant % 2, variant == 1).write(new WKTReader().read(text)));
        }
        return samples;
    }

    /** Returns the corners, or the error's message. */
    private Object check(Scans.Scan scan, byte[] input) {
        Object alone = outcome(() -> Scans.corners(scan.apply(scanner, input, 0, input.length)));
        assertThat(outcome(() -> Scans.scan(scan, input))).isEqualTo(alone);
        return alone;
    }

    private static Object outcome(Supplier<List<Double>> scan) {
        try {
            List<Double> corners = scan.get();
            if (corners != null) {
                assertThat(corners.stream().allMatch(Double::isFinite)).isTrue();
            }
            return corners;
        } catch (InvalidGeometryException e) {
            return e.getMessage();
        }
    }

    private static List<byte[]> utf8(Stream<String> texts) {
        return texts.map(text -> text.getBytes(UTF_8)).toList();
    }
}
