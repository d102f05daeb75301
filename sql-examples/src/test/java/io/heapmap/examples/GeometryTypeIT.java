package io.heapmap.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.launcher.sql.Session;
import io.heapmap.launcher.sql.TrinoSession;
import io.heapmap.testing.GeometryCase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The functions over values of the geospatial plugin, which only the real server has. */
class GeometryTypeIT {
    @AutoClose
    private final Session session =
            new TrinoSession(SharedCluster.get().server().connect());

    GeometryTypeIT() throws IOException, SQLException {}

    @Test
    void everyReferenceCaseThatTrinoReads() throws IOException {
        // Trino cannot store a point with Z or M, and try does not catch that failure.
        List<GeometryCase> cases = GeometryCase.all().stream()
                .filter(known -> !known.text().matches("(?i).*\\b(POINT|GEOMETRYCOLLECTION) ?[ZM].*"))
                .toList();
        String values = IntStream.range(0, cases.size())
                .mapToObj(id -> "(" + id + ", '" + cases.get(id).text() + "')")
                .collect(joining(", "));
        List<String> rows = Sql.run(session, """
                SELECT id, st_file_mbr(g).*, try_st_file_mbr(g).*, st_mbr(any_value(g)).*, try_st_mbr(any_value(g)).*
                FROM (SELECT id, try(ST_GeometryFromText(text)) AS g FROM (VALUES %s) t (id, text))
                WHERE g IS NOT NULL GROUP BY id
                """.formatted(values));

        assertThat(rows).hasSizeGreaterThan(90);
        for (String row : rows) {
            List<String> fields = List.of(row.split("\t", -1));
            GeometryCase known = cases.get(Integer.parseInt(fields.getFirst()));
            for (int first : List.of(1, 7, 14, 18)) {
                known.assertCorners(
                        fields.get(first).equals("NULL")
                                ? null
                                : fields.subList(first, first + 4).stream()
                                        .map(Double::valueOf)
                                        .toList());
            }
            assertThat(fields.subList(5, 7)).containsExactly(known.corners() == null ? "NULL" : "1", "NULL");
        }
    }

    @Test
    void whatTrinosOwnFunctionsReturn() throws IOException {
        List<String> expressions = List.of(
                "ST_Point(-1, 2)",
                "ST_Envelope(line)",
                "ST_Buffer(line, 0.5)",
                "ST_Centroid(line)",
                "ST_Boundary(line)",
                "ST_ConvexHull(line)",
                "ST_Union(line, ST_Point(9, 9))",
                "ST_Intersection(line, ST_Point(9, 9))",
                "ST_GeomFromBinary(ST_AsBinary(line))",
                "bing_tile_polygon(bing_tile(3, 2, 4))");
        assertThat(Sql.run(session, """
                SELECT st_mbr(g) IS NOT DISTINCT FROM IF(ST_IsEmpty(g), NULL, ROW(ST_XMin(g), ST_YMin(g), ST_XMax(g), ST_YMax(g)))
                FROM (VALUES ST_GeometryFromText('LINESTRING (-1 2, 3 4, 5 -6)')) t (line), UNNEST(ARRAY[%s]) u (g)
                """.formatted(String.join(", ", expressions))))
                .hasSameSizeAs(expressions)
                .containsOnly("true");
    }
}
