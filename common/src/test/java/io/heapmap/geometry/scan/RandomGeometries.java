package io.heapmap.geometry.scan;

import java.math.BigDecimal;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded WKT whose numbers come in every spelling, and often differ only in their last digits. */
final class RandomGeometries {
    private final Random random;
    private String sharedDigits = "";

    RandomGeometries(long seed) {
        this.random = new Random(seed);
    }

    String number() {
        String sign = random.nextInt(3) == 0 ? "-" : random.nextInt(30) == 0 ? "+" : "";
        return sign
                + switch (random.nextInt(12)) {
                    case 0 -> digits(1 + random.nextInt(20));
                    case 1 -> Double.toString(Math.scalb(1 + random.nextDouble(), random.nextInt(2090) - 1074));
                    case 2 ->
                        digits(1 + random.nextInt(3)) + "." + digits(random.nextInt(3)) + "e"
                                + (random.nextInt(60) - 30);
                    case 3 -> "." + digits(1 + random.nextInt(30));
                    default -> digits(1 + random.nextInt(10)) + "." + digits(random.nextInt(28));
                };
    }

    /** With up to nine digits on either side of the point, which spans what the fast path takes and refuses. */
    String shortPoint() {
        Supplier<String> number = () -> (random.nextBoolean() ? "-" : "")
                + digits(1 + random.nextInt(9))
                + (random.nextInt(9) == 0 ? "" : "." + digits(random.nextInt(10)));
        return (random.nextBoolean() ? "POINT(" : "POINT (") + number.get() + " " + number.get() + ")";
    }

    String wkt() {
        sharedDigits = random.nextBoolean() ? "" : digits(1 + random.nextInt(3)) + "." + digits(random.nextInt(17));
        return geometry(0);
    }

    /** Lines or polygons that walk in small steps, like surveyed boundaries, and now and then cross a whole number or zero. */
    String detailed() {
        return switch (random.nextInt(3)) {
            case 0 -> "MULTILINESTRING " + list(1, 3, () -> walk(100));
            case 1 ->
                "MULTIPOLYGON "
                        + list(1, 3, () -> "(" + walk(100).replaceFirst("\\((.*?),(.*)\\)", "($1,$2,$1)") + ")");
            default -> "LINESTRING " + walk(random.nextBoolean() ? 200 : 700);
        };
    }

    private String walk(int vertices) {
        int decimals = 1 + random.nextInt(9);
        long unit = (long) Math.pow(10, decimals);
        long step = 1 + random.nextLong(1 + unit / (1L << random.nextInt(24)));
        long[] vertex = {whole() * unit, whole() * unit};
        boolean trimmed = random.nextBoolean();
        int noise = !trimmed && random.nextBoolean() ? 1 + random.nextInt(28) : 0;
        return list(
                3,
                vertices,
                () -> IntStream.range(0, 2)
                        .mapToObj(
                                axis -> BigDecimal.valueOf(vertex[axis] += random.nextLong(-step, step + 1), decimals))
                        .map(value -> (trimmed ? value.stripTrailingZeros() : value).toPlainString() + digits(noise))
                        .collect(Collectors.joining(" ")));
    }

    private long whole() {
        long size = (long) Math.pow(10, random.nextInt(10));
        return random.nextLong(-size, size + 1);
    }

    private String geometry(int depth) {
        return switch (random.nextInt(depth < 3 ? 8 : 7)) {
            case 0 -> "POINT (" + vertex() + ")";
            case 1 -> "LINESTRING " + line();
            case 2 -> "POLYGON " + polygon();
            case 3 -> "MULTIPOINT " + list(1, 5, () -> "(" + vertex() + ")");
            case 4 -> "MULTILINESTRING " + list(1, 4, this::line);
            case 5 -> "MULTIPOLYGON " + list(1, 4, this::polygon);
            case 6 -> "LINESTRING EMPTY";
            default -> "GEOMETRYCOLLECTION " + list(1, 4, () -> geometry(depth + 1));
        };
    }

    private String line() {
        return list(2, 30, this::vertex);
    }

    private String polygon() {
        String first = vertex();
        return "((" + first + "," + list(2, 30, this::vertex).substring(1).replace(")", ", " + first + "))");
    }

    private String vertex() {
        return coordinate() + (random.nextInt(40) == 0 ? " \t" : " ") + coordinate();
    }

    private String coordinate() {
        // JTS leaves the sign of a bound of zero to the order of the vertices.
        String text = sharedDigits.isEmpty()
                ? number()
                : (sharedDigits.hashCode() % 2 == 0 ? "-" : "") + sharedDigits + digits(random.nextInt(5));
        return Double.parseDouble(text) == 0 ? "0" : text;
    }

    private String list(int least, int bound, Supplier<String> item) {
        return Stream.generate(item)
                .limit(least + random.nextInt(bound))
                .collect(Collectors.joining(random.nextBoolean() ? "," : ", ", "(", ")"));
    }

    private String digits(int count) {
        return random.ints(count, 0, 10).mapToObj(Integer::toString).collect(Collectors.joining());
    }
}
