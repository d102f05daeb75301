package io.heapmap.geometry.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.FileMbr;
import io.heapmap.geometry.InvalidGeometryException;
import io.heapmap.geometry.Rectangle;
import io.heapmap.geometry.RectangleText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ByteOrderValues;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;

class GeometryPropertiesTest {
    private final Random random = new Random(1);
    private final RandomGeometries geometries = new RandomGeometries(2);

    @Test
    void numbersAreThoseOfParseDouble() {
        for (int i = 0; i < 50_000; i++) {
            String x = geometries.number();
            String y = geometries.number();
            assertThat(Scans.text("POINT (" + x + " " + y + ")").subList(0, 2))
                    .isEqualTo(List.of(Double.parseDouble(x), Double.parseDouble(y)));
        }
    }

    @Test
    void shortPointsAreThoseOfJts() throws ParseException {
        for (int i = 0; i < 20_000; i++) {
            String wkt = geometries.shortPoint();
            assertThat(Scans.text(wkt))
                    .as(wkt)
                    .isEqualTo(Scans.corners(new WKTReader().read(wkt).getEnvelopeInternal()));
        }
    }

    /** The build runs this package twice, and the second run must not repeat the first where the processor can do better. */
    @Test
    void vectorsAreUsedOnlyInTheRunThatHasThem() throws IOException {
        Path processors = Path.of("/proc/cpuinfo");
        assumeTrue(Files.exists(processors));
        assertThat(Vectors.FAST)
                .isEqualTo(ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
                        && Files.readString(processors).contains(" avx2 "));
    }

    @Test
    void boundsAreThoseOfJts() throws ParseException {
        for (int i = 0; i < 3000; i++) {
            String wkt = geometries.wkt();
            Geometry geometry = new WKTReader().read(wkt);
            List<Double> expected = Scans.corners(geometry.getEnvelopeInternal());
            assertThat(Scans.text(wkt)).as(wkt).isEqualTo(expected);
            // A third number in each vertex, and no bytes to read ahead into.
            byte[] exact = wkt.replaceAll("([\\d.])([,)])", "$1 -7.5$2").getBytes(UTF_8);
            assertThat(Scans.corners(new GeometryScanner().scanText(exact, 0, exact.length)))
                    .as(wkt)
                    .isEqualTo(expected);

            geometry.setSRID(4326);
            int order = random.nextBoolean() ? ByteOrderValues.BIG_ENDIAN : ByteOrderValues.LITTLE_ENDIAN;
            String hex =
                    WKBWriter.toHex(new WKBWriter(2 + random.nextInt(2), order, random.nextBoolean()).write(geometry));
            assertThat(Scans.wkb(hex)).as(wkt).isEqualTo(expected);
            assertThat(Scans.text(hex)).as(wkt).isEqualTo(expected);
        }
    }

    @Test
    void detailedBoundariesHaveTheBoundsOfJts() throws ParseException {
        for (int i = 0; i < 3000; i++) {
            String wkt = geometries.detailed();
            assertThat(Scans.text(wkt))
                    .as(wkt)
                    .isEqualTo(Scans.corners(new WKTReader().read(wkt).getEnvelopeInternal()));
        }
    }

    @Test
    void binaryLinesKeepSignedZerosAndRefuseEveryNanAndInfinity() {
        double[] pool = {
            0.0,
            -0.0,
            1,
            -1,
            7.5,
            -7.5,
            Double.MIN_VALUE,
            -Double.MAX_VALUE,
            Double.NEGATIVE_INFINITY,
            Double.POSITIVE_INFINITY,
            Double.NaN,
            Math.copySign(Double.NaN, -1)
        };
        for (int i = 0; i < 6000; i++) {
            int count = 1 + random.nextInt(6);
            // The pool ends with what is not finite.
            int usable = pool.length - random.nextInt(5);
            boolean little = random.nextBoolean();
            ByteBuffer wkb = ByteBuffer.allocate(9 + 16 * count)
                    .order(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN)
                    .put((byte) (little ? 1 : 0))
                    .putInt(2)
                    .putInt(count);
            Bounds expected = new Bounds();
            for (int vertex = 0; vertex < count; vertex++) {
                double x = pool[random.nextInt(usable)];
                double y = pool[random.nextInt(usable)];
                wkb.putDouble(x).putDouble(y);
                expected.include(x, y);
            }
            if (expected.isFinite()) {
                assertThat(Scans.scan(GeometryScanner::scanWkb, wkb.array())).isEqualTo(Scans.corners(expected));
            } else {
                assertThatThrownBy(() -> Scans.scan(GeometryScanner::scanWkb, wkb.array()))
                        .hasMessageContaining("NaN or infinite");
            }
        }
    }

    @Test
    void arcsHaveTheBoundsOfManyPointsAlongThem() {
        for (int i = 0; i < 300; i++) {
            double radius = 1 + random.nextDouble(9);
            double from = random.nextDouble(2 * Math.PI);
            double sweep = random.nextDouble(0.1, 6.2) * (random.nextBoolean() ? 1 : -1);
            int middle = random.nextInt(400, 3600);
            Bounds sampled = new Bounds();
            List<String> vertices = new ArrayList<>();
            for (int step = 0; step <= 4000; step++) {
                double x = 30 + radius * Math.cos(from + sweep * step / 4000);
                double y = -70 + radius * Math.sin(from + sweep * step / 4000);
                sampled.include(x, y);
                if (step == 0 || step == middle || step == 4000) {
                    vertices.add(x + " " + y);
                }
            }
            List<Double> actual = Scans.text("CIRCULARSTRING (" + String.join(", ", vertices) + ")");
            for (int corner = 0; corner < 4; corner++) {
                assertThat(actual.get(corner)).isCloseTo(Scans.corners(sampled).get(corner), within(1e-5));
            }
        }
    }

    @Test
    void anySplitAndMergeOrderGivesOneResult() {
        List<String> values =
                new ArrayList<>(List.of("0,0", "-0,-0", "POINT EMPTY", "", "bad", "0,-5,3,0", "7,-2", "?"));
        for (int round = 0; round < 500; round++) {
            Collections.shuffle(values, random);
            List<FileMbr> parts = new ArrayList<>(List.of(new FileMbr()));
            for (String value : values) {
                while (random.nextBoolean()) {
                    parts.add(new FileMbr());
                }
                add(parts.get(parts.size() - 1), value);
            }
            while (parts.size() > 1) {
                FileMbr other = parts.remove(random.nextInt(parts.size()));
                parts.get(random.nextInt(parts.size())).merge(other);
            }
            FileMbr all = parts.get(0);
            assertThat(Scans.corners(all.bounds())).isEqualTo(List.of(-0.0, -5.0, 7.0, 0.0));
            assertThat(List.of(all.recordCount(), all.size(), all.skippedCount()))
                    .containsExactly(4L, 24L, 2L);
        }
    }

    @Test
    void rectanglesReadBackFromTheirText() throws ParseException {
        for (int i = 0; i < 2000; i++) {
            double x = Double.parseDouble(geometries.number());
            double y = Double.parseDouble(geometries.number());
            Bounds bounds = new Bounds();
            bounds.include(x, y);
            bounds.include(random.nextBoolean() ? x : 0.25, random.nextBoolean() ? y : -3e9);
            assertThat(Scans.text(RectangleText.wkt(bounds))).isEqualTo(Scans.corners(bounds));
            assertThat(Scans.text(RectangleText.geoJson(bounds))).isEqualTo(Scans.corners(bounds));
            assertThat(new WKTReader().read(RectangleText.wkt(bounds)).getDimension())
                    .isEqualTo((bounds.x1() < bounds.x2() ? 1 : 0) + (bounds.y1() < bounds.y2() ? 1 : 0));
        }
    }

    @Test
    void rectanglesAreClosed() {
        Rectangle unit = new Rectangle(0, 0, 1, 1);
        assertThat(unit.intersects(new Rectangle(1, 1, 1, 1))).isTrue();
        assertThat(unit.intersects(new Rectangle(0, Math.nextUp(1.0), 1, 2))).isFalse();
        assertThat(unit.union(new Rectangle(-2, 0.5, -1, 3))).isEqualTo(new Rectangle(-2, 0, 1, 3));
    }

    private static void add(FileMbr state, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        try {
            state.add(new GeometryScanner().scanText(bytes, 0, bytes.length), FileMbr.textSize(bytes.length));
        } catch (InvalidGeometryException e) {
            state.skip();
        }
    }
}
