package io.heapmap.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A geometry of the reference data and its bounds.
 *
 * @param isHex whether the text is WKB, to be tried as bytes too
 * @param corners x1, y1, x2, y2; null if the value is not counted
 */
public record GeometryCase(String text, boolean isHex, List<Double> corners, double tolerance) {
    private static final Pattern VERTEX = Pattern.compile("[(,] ?(-?\\d+) (-?\\d+)");

    /** The rows of {@code cases.tsv}, then those of Sedona's five files. */
    public static List<GeometryCase> all() {
        List<GeometryCase> cases = new ArrayList<>();
        for (Map<String, String> row : ReferenceData.table("geometry/cases.tsv")) {
            cases.add(new GeometryCase(
                    row.get("input"),
                    row.get("encoding").equals("wkb"),
                    row.get("x1").isEmpty() ? null : corners(row),
                    Double.parseDouble(row.get("tolerance"))));
        }
        assertEquals(109, cases.size());
        List<Map<String, String>> wkt = ReferenceData.table("geometry/sedona/example-wkt.tsv");
        for (String encoding : List.of("wkt", "wkb-le", "wkb-be", "ewkb-le", "ewkb-be")) {
            for (Map<String, String> row : ReferenceData.table("geometry/sedona/example-" + encoding + ".tsv")) {
                String twin = wkt.get(Integer.parseInt(row.get("id"))).get("geometry");
                // NA is these files' NULL.
                String text = row.get("geometry").replaceFirst("^NA$", "");
                cases.add(new GeometryCase(text, !encoding.equals("wkt"), cornersOfIntegers(twin), 0));
            }
        }
        return cases;
    }

    /** The columns x1, y1, x2 and y2 of a row of reference data. */
    public static List<Double> corners(Map<String, String> row) {
        return Stream.of("x1", "y1", "x2", "y2")
                .map(row::get)
                .map(Double::valueOf)
                .toList();
    }

    /** Checks a result that starts with the four corners, or is null. */
    public void assertCorners(List<?> actual) {
        if (corners == null) {
            assertNull(actual, text);
            return;
        }
        assertNotNull(actual, text);
        for (int i = 0; i < corners.size(); i++) {
            assertEquals(corners.get(i), (Double) actual.get(i), tolerance, text);
        }
    }

    /** Checks the fields of {@code st_file_mbr} over this one value. */
    public void assertAggregate(List<?> actual, boolean asBytes) {
        assertCorners(actual);
        if (corners != null) {
            assertEquals(List.of(1L, asBytes ? text.length() / 2L : text.length() + 1L), actual.subList(4, 6), text);
        }
    }

    private static List<Double> cornersOfIntegers(String wkt) {
        DoubleSummaryStatistics x = new DoubleSummaryStatistics();
        DoubleSummaryStatistics y = new DoubleSummaryStatistics();
        for (Matcher vertex = VERTEX.matcher(wkt); vertex.find(); ) {
            x.accept(Double.parseDouble(vertex.group(1)));
            y.accept(Double.parseDouble(vertex.group(2)));
        }
        return x.getCount() == 0 ? null : List.of(x.getMin(), y.getMin(), x.getMax(), y.getMax());
    }
}
