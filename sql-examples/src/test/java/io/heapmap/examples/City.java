package io.heapmap.examples;

import com.google.common.collect.ImmutableMap;
import io.heapmap.testing.Gdal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.locationtech.jts.densify.Densifier;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;

/** Made-up places in one city, with one at 0, 0, and with names and headers that a page or a query could mistake. */
final class City {
    static final int SIZE = 25_000;
    static final List<String> HEADERS = List.of(
            "name", "Rate (%)", "No.", "Owner's name", "from", "region", "<b>\"é\"</b>", "opened", "lon", "lat");
    static final List<String> NAMES = List.of(
            "<unnamed>", "<b>Prix</b> < 5 €", "{{ 7*7 }} Bar", "<a href=\"/x\">link</a>", "A &amp; B", "100%% :x");
    /** A tenth of the places lie within a few hundred metres of this. */
    static final Coordinate MARKET = new Coordinate(2.31, 48.88);
    /** No place lies on an edge, and the last zone has none. */
    static final Map<String, Envelope> ZONES = ImmutableMap.of(
            "<i>Old \"town\"</i> {marks}", new Envelope(2.300005, 2.340005, 48.860005, 48.890005),
            "East", new Envelope(2.340005, 2.400005, 48.830005, 48.890005),
            "Marsh", new Envelope(2.421005, 2.422005, 48.830005, 48.831005));

    static final List<Coordinate> PLACES = places();

    private City() {}

    static long count(Envelope box) {
        return PLACES.stream().filter(box::contains).count();
    }

    static Path writePlaces(Path file) throws IOException {
        StringBuilder text =
                new StringBuilder(HEADERS.stream().map(City::quoted).collect(Collectors.joining(",", "", "\n")));
        for (int i = 0; i < SIZE; i++) {
            text.append(String.format(
                    Locale.ROOT,
                    "%s,1.5,%d,O'Neil,here,north,v,2031-01-05,%.5f,%.5f\n",
                    quoted(NAMES.get(i % NAMES.size())),
                    i,
                    PLACES.get(i).x,
                    PLACES.get(i).y));
        }
        return Files.writeString(file, text);
    }

    static Path writeZones(Path file) throws IOException {
        StringBuilder text = new StringBuilder("code,name,geometry\n");
        // Short edges stay where they are in a projection.
        ZONES.forEach((name, box) -> text.append("z,%s,\"%s\"\n"
                .formatted(quoted(name), Densifier.densify(new GeometryFactory().toGeometry(box), 0.001))));
        return Files.writeString(file, text);
    }

    /** Has GDAL write a CSV file in degrees as the kind of file that the target's name says, in a reference system. */
    static Path convert(Path csv, Path target, String crs) throws IOException, InterruptedException {
        Gdal.run(
                "ogr2ogr",
                "-s_srs",
                "EPSG:4326",
                "-t_srs",
                crs,
                "-select",
                "name",
                "-oo",
                "X_POSSIBLE_NAMES=lon",
                "-oo",
                "Y_POSSIBLE_NAMES=lat",
                "-oo",
                "GEOM_POSSIBLE_NAMES=geometry",
                "-nlt",
                Files.readString(csv).contains("POLYGON") ? "POLYGON" : "POINT",
                target.toString(),
                csv.toString());
        return target;
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    /** From south to north, so that the first few are no sample. */
    private static List<Coordinate> places() {
        Random random = new Random(1);
        List<Coordinate> places = new ArrayList<>(List.of(new Coordinate(0, 0)));
        for (int i = 1; i < SIZE; i++) {
            double x = i % 10 == 0 ? MARKET.x + random.nextGaussian() * 0.002 : 2.27 + random.nextDouble() * 0.15;
            double y = i % 10 == 0 ? MARKET.y + random.nextGaussian() * 0.001 : 48.81 + random.nextDouble() * 0.09;
            places.add(new Coordinate(Math.round(x * 1e5) / 1e5, Math.round(y * 1e5) / 1e5));
        }
        places.sort(Comparator.comparing(place -> place.y));
        return List.copyOf(places);
    }
}
