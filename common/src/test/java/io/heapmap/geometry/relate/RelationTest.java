package io.heapmap.geometry.relate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.scan.GeometryText;
import io.heapmap.memory.Reservation;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;

class RelationTest {
    private static final long SEED = Long.getLong("heapmap.seed", 23);

    private final Random random = new Random(SEED);
    private final Space plane = Space.plane();

    private Place place(String wkt) {
        GeometryText text = new GeometryText();
        Bounds bounds = text.scan(wkt.getBytes(UTF_8), 0, wkt.length()).ofEveryRing();
        Place place = new Place();
        if (bounds.isPoint()) {
            plane.place(bounds.x1(), bounds.y1(), place);
        } else {
            plane.place(new FigureReader(new Reservation()).read(text.geometry().orElseThrow()), place);
        }
        return place;
    }

    @Test
    void aPolygonThatIsUsedAgainLocatesAsJtsDoes() {
        for (int corners : List.of(3, 40, 3000)) {
            Coordinate[] ring = new Coordinate[corners + 1];
            Arrays.setAll(ring, corner -> {
                double radius = random.nextDouble(60, 100);
                return new Coordinate(
                        Math.rint(radius * Math.cos(2 * Math.PI * corner / corners)),
                        Math.rint(radius * Math.sin(2 * Math.PI * corner / corners)));
            });
            ring[corners] = ring[0];
            Polygon polygon = new GeometryFactory().createPolygon(ring);
            Place area = place(polygon.toText());
            long allowed = corners == 3 ? 5000 : 20_000;
            GridAllowance grids = new GridAllowance(allowed);
            ((PlaneFigure) area.figure()).drawOn(grids);
            Place point = new Place();
            for (int round = 0; round < 20_000; round++) {
                Coordinate at = new Coordinate(random.nextInt(-210, 210) / 2.0, random.nextInt(-210, 210) / 2.0);
                plane.place(at.x, at.y, point);
                assertThat(area.figure().locate(point).ordinal())
                        .as("%s", at)
                        .isEqualTo(SimplePointInAreaLocator.locate(at, polygon));
            }
            // The triangle stops at the grid that fits, and the last polygon's vertices pay for all of its own.
            assertThat(grids.used()).isBetween(corners == 3000 ? 0L : 1L, corners == 3000 ? 0L : allowed);
        }
    }

    @Test
    void anInvalidPolygonHasOneAnswerWhicheverSideItIsOnAndHoweverOftenItIsUsed() {
        for (int round = 0; round < 25; round++) {
            String tangle = "MULTIPOLYGON ((%s, %s), (%s))".formatted(scribble(12), scribble(4), scribble(5));
            Place used = place(tangle);
            ((PlaneFigure) used.figure()).drawOn(new GridAllowance(Long.MAX_VALUE));
            for (int probe = 0; probe < 60; probe++) {
                String other = probe % 3 > 0 ? "POINT (%s)".formatted(vertex()) : "POLYGON (%s)".formatted(scribble(3));
                for (Relation relation : Relation.values()) {
                    assertThat(relation.holds(place(other), used))
                            .as("seed %d: %s %s %s", SEED, other, relation, tangle)
                            .isEqualTo(relation.converse().holds(place(tangle), place(other)));
                }
                assertThat(plane.distance(place(other), used) == 0)
                        .isEqualTo(Relation.INTERSECTS.holds(used, place(other)));
            }
        }
    }

    private String scribble(int corners) {
        List<String> vertices = Stream.generate(this::vertex).limit(corners).toList();
        return "(%s, %s)".formatted(String.join(", ", vertices), vertices.get(0));
    }

    private String vertex() {
        return random.nextInt(12) + " " + random.nextInt(12);
    }
}
