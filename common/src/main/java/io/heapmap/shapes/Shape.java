package io.heapmap.shapes;

import io.heapmap.HeapmapException;
import java.util.Locale;

/** The kinds of line that SpatialHadoop's data files have. */
public enum Shape {
    /** {@code x,y}, then any fields. */
    POINT(",", 2),
    /** {@code x1,y1,x2,y2}, then any fields. */
    RECT(",", 4),
    /** WKT or hex WKB as one field. */
    WKT("\t", 0),
    /** An id, WKT and tags. */
    OSM("\t", 0),
    /** An id, x, y and tags. */
    OSMPOINT("\t", 2);

    private final String defaultSeparator;
    private final int numberCount;

    Shape(String defaultSeparator, int numberCount) {
        this.defaultSeparator = defaultSeparator;
        this.numberCount = numberCount;
    }

    public static Shape named(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "point" -> POINT;
            case "rect" -> RECT;
            case "wkt", "ogc", "tiger", "csv" -> WKT;
            case "osm" -> OSM;
            case "osmpoint" -> OSMPOINT;
            default ->
                throw HeapmapException.invalidRequest(
                        "Unknown shape '" + name + "'; use point, rect, wkt (also ogc, tiger, csv), osm or osmpoint");
        };
    }

    public boolean hasIdAndTags() {
        return this == OSM || this == OSMPOINT;
    }

    String defaultSeparator() {
        return defaultSeparator;
    }

    int defaultGeometryColumn() {
        return hasIdAndTags() ? 2 : 1;
    }

    /** How many fields of numbers make the geometry; 0 where it is one field of WKT. */
    int numberCount() {
        return numberCount;
    }

    /** The name that users write. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
