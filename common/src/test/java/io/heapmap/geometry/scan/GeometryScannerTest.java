package io.heapmap.geometry.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import io.heapmap.geometry.InvalidGeometryException;
import io.heapmap.geometry.Rectangle;
import io.heapmap.testing.GeometryCase;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeometryScannerTest {
    private static final String POINT_1_2 = "0101000000000000000000F03F0000000000000040";

    @Test
    void referenceCases() {
        for (GeometryCase known : GeometryCase.all()) {
            known.assertCorners(Scans.text(known.text()));
            known.assertCorners(
                    Scans.text(known.isHex() ? known.text().toLowerCase(Locale.ROOT) : known.text() + "\r\n"));
            if (known.isHex()) {
                known.assertCorners(Scans.wkb(known.text()));
                known.assertCorners(Scans.scan(
                        GeometryScanner::scanHiveBinary, HexFormat.of().parseHex(known.text())));
            }
        }
    }

    @Test
    void everyCutOffReferenceCaseIsAnError() {
        for (GeometryCase known : GeometryCase.all().subList(0, 109)) {
            String whole = known.text().strip();
            for (int length = 1; length < whole.length(); length++) {
                String cut = whole.substring(0, length);
                assertThatThrownBy(() -> Scans.text(cut), cut).isInstanceOf(InvalidGeometryException.class);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1,2                                                    | 1 2 1 2
            ` -1.5 , +2e1 `                                        | -1.5 20 -1.5 20
            01,02                                                  | 1 2 1 2
            007.5,01e1                                             | 7.5 10 7.5 10
            1,2,3,4                                                | 1 2 3 4
            `\uFEFFPOINT (1 2)`                                    | 1 2 1 2
            \\x0101000000000000000000F03F0000000000000040          | 1 2 1 2
            0X0101000000000000000000f03f0000000000000040           | 1 2 1 2
            srid=-1 ; pointzm(1 2 3 4)                             | 1 2 1 2
            POINT Z (1 2 NaN)                                      | 1 2 1 2
            LINESTRING (0 0, -0 -0, 0 0)                           | -0 -0 0 0
            LINESTRING (-0 -0, 0 0, -0 -0, -0 -0)                  | -0 -0 0 0
            LINESTRING (1.5 2.5,1.5 2.5,1.5 2.5,1.5 2.5,1.5 2.5,1.5 2.5,1. 2.9999999,1.50 2.,1.5 2.5,1.5 2.5,1.5 2.5,1.5 2.5,1.5 2.5) | 1 2 1.5 2.9999999
            LINEARRING (0 0, 1 0, 1 1, 0 0)                        | 0 0 1 1
            POLYGON ((0 0, 1 1, 0 0), (5 5, 6 6, 5 5))             | 0 0 1 1
            MULTIPOINT (1 2, (3 4), EMPTY)                         | 1 2 3 4
            MULTISURFACE (CURVEPOLYGON (CIRCULARSTRING (0 0, 2 0, 0 0)), ((5 5, 6 6))) | 0 -1 6 6
            CIRCULARSTRING (0.1 0.1, 0.3 0.3, 0.2 0.2)             | 0.1 0.1 0.3 0.3
            CIRCULARSTRING (1 1, 1 1, 1 1)                         | 1 1 1 1
            CIRCULARSTRING (-1e200 0, 0 1e200, 1e200 0)            | -1e200 0 1e200 1e200
            {"type":"Point","coordinates":[-0,2,null]}             | -0 2 -0 2
            {"type":"Feature","properties":{"coordinates":[9,9]},"geometry":{"type":"Point","coordinates":[1,2]}} | 1 2 1 2
            {"features":[{"type":"Feature","geometry":null},{"geometry":{"coordinates":[[[[1,2],[3,4]]],[]],"type":"MultiPolygon"},"type":"Feature"}],"type":"FeatureCollection"} | 1 2 3 4
            {"type":"FeatureCollection","features":[]}             |
            EMPTY                                                  |
            POINT (NaN NaN)                                        |
            NaN, nan                                               |
            ` `                                                    |
            ``                                                     |
            """)
    void bounds(String text, String corners) {
        assertThat(Scans.text(text))
                .isEqualTo(
                        corners == null
                                ? null
                                : Arrays.stream(corners.split(" "))
                                        .map(Double::valueOf)
                                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            point(1,1)                            | 7  | expected a space between x and y
            POINT (1-2)                           | 8  | expected a space between x and y
            POINT (1 2                            | 10 | cut off, expected ')'
            POINT (1 2) x                         | 12 | trailing text
            POINT (1 2, 3 4)                      | 10 | expected ')'
            POINT (1 2 3 4 5)                     | 15 | expected ')'
            POINT (1d 2)                          | 8  | expected a space between x and y
            POINT (1e 2)                          | 9  | expected the digits of an exponent
            POINT (. 2)                           | 7  | expected a number
            POINT (NaN 1)                         | 7  | a coordinate is NaN or infinite
            POINT (1 -Infinity)                   | 9  | a coordinate is NaN or infinite
            POINT (1 1e309)                       | 9  | a coordinate is NaN or infinite
            POINT ()                              | 7  | expected a number
            POINTS (1 2)                          | 0  | unknown geometry type
            POINT Z (1 2)                         | 9  | expected 3 numbers in a vertex, found 2
            LINESTRING (0 0, 1 1 9 9, 2 2)        | 17 | expected 2 numbers in a vertex, found 4
            LINESTRING (0 0, 1 1,)                | 21 | expected a number
            LINESTRING (0 0, 1 1.2.3, 2 2)        | 22 | expected ',' or ')'
            POLYGON (0 0, 1 1)                    | 9  | expected '(' or EMPTY
            MULTIPOLYGON (POINT (1 2))            | 14 | MULTIPOLYGON cannot hold POINT
            GEOMETRYCOLLECTION ((1 2))            | 20 | expected a geometry type
            CIRCULARSTRING (0 0, 1 1)             | 24 | a circular string needs an odd number of points, 3 or more
            CIRCULARSTRING (-1e308 0, 0 1, 1e308 0) | 31 | an arc reaches past the largest double
            SRID=x;POINT (1 2)                    | 5  | expected an SRID
            1                                     | 1  | cut off, expected ',' and y
            "POINT (1 2)"                         | 0  | expected WKT, hex WKB, GeoJSON or numbers
            1,2,3                                 | 5  | cut off, expected ',' and y2
            1,2,3,4,5                             | 7  | trailing text
            NaN,1                                 | 0  | a coordinate is NaN or infinite
            3,2,1,4                               | 0  | x1 > x2
            1,4,3,2                               | 0  | y1 > y2
            010                                   | 3  | cut off, expected a hexadecimal digit
            0101000000zz                          | 10 | expected a hexadecimal digit
            0163000000                            | 2  | unknown WKB type 99
            \\x0201000000                         | 2  | expected WKB's byte order, 0 or 1
            0102000000FFFFFFFF                    | 18 | cut off, expected 68719476720 more bytes but found 0
            01020000000000000000                  | 18 | trailing bytes
            0101000000000000000000F87F0000000000000040 | 10 | a coordinate is NaN or infinite
            0102000000010000000000000000000040000000000000F8FF | 34 | a coordinate is NaN or infinite
            010400000001000000010200000000000000  | 20 | MULTIPOINT cannot hold LINESTRING
            {"type":"Point","coordinates":[1,2]}} | 36 | trailing text
            {"type":"Point","coordinates":[1]}    | 32 | expected a number
            {"type":"Point","coordinates":[1,1e999]} | 33 | a coordinate is NaN or infinite
            {"type":"Point","coordinates":[[1,2]]} | 37 | the numbers of a Point must lie at array depth 1
            {"type":"Point","coordinates":[1,2    | 34 | cut off, expected more JSON
            {"type":"Point"}                      | 15 | a Point needs "coordinates"
            {"type":"Circle"}                     | 8  | unknown GeoJSON type
            {"coordinates":[1,2]}                 | 20 | a GeoJSON object needs "type"
            """)
    void errorsGiveCauseOffsetAndValue(String text, int offset, String reason) {
        assertThatThrownBy(() -> Scans.text(text))
                .isInstanceOf(InvalidGeometryException.class)
                .hasMessage("Invalid geometry: " + reason + " at offset " + offset + " of '" + text + "'");
    }

    @Test
    void anErrorShowsSixtyCharacters() {
        assertThatThrownBy(() -> Scans.text("🌍".repeat(61))).hasMessageEndingWith(" of '" + "🌍".repeat(60) + "...'");
        assertThatThrownBy(() -> Scans.wkb(POINT_1_2 + "00".repeat(20)))
                .hasMessage("Invalid geometry: trailing bytes at offset 21 of '" + POINT_1_2 + "00".repeat(9) + "...'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GEOMETRYCOLLECTION (                       | POINT (1 2)                                | )
            010700000001000000                         | 0101000000000000000000F03F0000000000000040 | ''
            {"type":"GeometryCollection","geometries":[ | {"type":"Point","coordinates":[1,2]}      | ]}
            """)
    void collectionsNestOneHundredDeep(String opening, String point, String closing) {
        assertThat(Scans.text(opening.repeat(100) + point + closing.repeat(100)))
                .containsExactly(1.0, 2.0, 1.0, 2.0);
        for (int depth : new int[] {101, 20_000}) {
            assertThatThrownBy(() -> Scans.text(opening.repeat(depth) + point + closing.repeat(depth)))
                    .hasMessageContaining("nesting deeper than 100");
        }
    }

    @Test
    void aNearlyStraightArcKeepsItsSmallBulge() {
        // This flat, the arc is the parabola y = k x (4 - x), which peaks at 4/3 of its height at x = 1.
        assertThat(Scans.text("CIRCULARSTRING (0 0, 1 3e-12, 4 0)").get(3)).isCloseTo(4e-12, within(1e-24));
    }

    @Test
    void numbersAreChecked() {
        GeometryScanner scanner = new GeometryScanner();
        assertThat(scanner.rectangle(1, 2, 1, 4).toRectangle()).contains(new Rectangle(1, 2, 1, 4));
        assertThatThrownBy(() -> scanner.rectangle(3, 2, 1, 4)).hasMessageContaining("x1 > x2 in [3.0, 2.0, 1.0, 4.0]");
        assertThatThrownBy(() -> scanner.rectangle(1, 2, Double.NaN, 4)).hasMessageContaining("NaN or infinite");
        assertThatThrownBy(() -> scanner.point(1, Double.NEGATIVE_INFINITY)).hasMessageContaining("NaN or infinite");
    }

    @Test
    void scanningAllocatesNothing() {
        List<byte[]> values = GeometryCase.all().stream()
                .map(GeometryCase::text)
                // JSON has a parser for each value, and numbers of over 19 digits or subnormal size may need big
                // integers.
                .filter(text -> !text.startsWith("{") && !text.contains("e-308") && !text.contains("01234567890"))
                .map(text -> text.getBytes(UTF_8))
                .toList();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        GeometryScanner scanner = new GeometryScanner();
        long allocated = Long.MAX_VALUE;
        // Vectors are objects until the optimizing compiler has been over their code.
        for (int round = 0; round < (Vectors.FAST ? 100_000 : 20) && allocated >= values.size(); round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (byte[] value : values) {
                scanner.scanText(value, 0, value.length);
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isLessThan(values.size());
    }
}
