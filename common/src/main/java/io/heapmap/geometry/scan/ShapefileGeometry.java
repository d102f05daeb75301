package io.heapmap.geometry.scan;

import static io.heapmap.geometry.scan.BinaryCursor.XY_BYTES;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.Geometry;
import io.heapmap.geometry.GeometryListener;
import io.heapmap.geometry.GeometryType;
import io.heapmap.geometry.InvalidGeometryException;
import java.util.stream.IntStream;

/** The content of a record in a shapefile. It serves one thread, and value after value. */
public final class ShapefileGeometry implements Geometry {
    private static final int NULL_SHAPE = 0;
    private static final int POINT = 1;
    private static final int POLYLINE = 3;
    private static final int POLYGON = 5;
    private static final int MULTIPOINT = 8;
    private static final int MULTIPATCH = 31;

    // The kinds of a multipatch's parts.
    private static final int TRIANGLE_STRIP = 0;
    private static final int TRIANGLE_FAN = 1;
    private static final int INNER_RING = 3;
    private static final int LATER_RING = 5;

    private static final int BOX_BYTES = 4 * Double.BYTES;
    private static final int RANGE_BYTES = 2 * Double.BYTES;
    /** A measure below this stands for none. */
    private static final double LEAST_MEASURE = -1e38;

    private final BinaryCursor binary = new BinaryCursor();
    private final Bounds bounds = new Bounds();
    private int kind;
    private int parts;
    private int vertices;

    // Where each table starts; 0 if there is none.
    private int partsOffset;
    private int xyOffset;
    private int zOffset;
    private int mOffset;

    /**
     * Checks a shape, and returns false if it is a null shape or has no vertices.
     *
     * @throws InvalidGeometryException if it cannot be read
     */
    public boolean read(byte[] bytes, int offset, int length) {
        binary.reset(bytes, offset, length);
        bounds.clear();
        int type = binary.readInt();
        kind = switch (type) {
            case NULL_SHAPE, MULTIPATCH -> type;
            case 1, 3, 5, 8, 11, 13, 15, 18, 21, 23, 25, 28 -> type % 10;
            default -> throw binary.errorAt(0, "unknown shape type " + type);
        };
        if (kind == NULL_SHAPE || (kind == POINT && binary.acceptEmptyPoint(XY_BYTES))) {
            return false;
        }
        long vertexCount = kind == POINT ? 1 : readParts();
        xyOffset = binary.offset();
        // Every hole lies within a shell's box, so all vertices count.
        binary.includeVertices(vertexCount, XY_BYTES, bounds);
        vertices = (int) vertexCount;
        zOffset = vertices > 0 && (type / 10 == 1 || kind == MULTIPATCH) ? skipOrdinates() : 0;
        mOffset = type > 10 && binary.remaining() >= ordinatesBytes() ? skipOrdinates() : 0;
        if (kind != POINT && kind != MULTIPOINT && vertices > 0) {
            checkParts();
        }
        return vertices > 0;
    }

    /** Returns the count of vertices. The stored box is not used: nothing makes it agree with them. */
    private long readParts() {
        binary.skip(BOX_BYTES);
        long partCount = kind == MULTIPOINT ? 0 : binary.readCount();
        long vertexCount = binary.readCount();
        partsOffset = binary.offset();
        binary.skip(partCount * Integer.BYTES * (kind == MULTIPATCH ? 2 : 1));
        parts = (int) partCount;
        return vertexCount;
    }

    private int ordinatesBytes() {
        return (kind == POINT ? 0 : RANGE_BYTES) + vertices * Double.BYTES;
    }

    private int skipOrdinates() {
        binary.skip(ordinatesBytes());
        return binary.offset() - vertices * Double.BYTES;
    }

    private void checkParts() {
        if (kind == POLYGON && parts > EsriRings.MAX_RINGS) {
            throw binary.errorAt(partsOffset, "more than " + EsriRings.MAX_RINGS + " rings");
        }
        boolean ordered = start(0) == 0;
        for (int part = 0; ordered && part < parts; part++) {
            ordered = start(part) <= start(part + 1);
            if (kind == MULTIPATCH
                    && (patchKind(part) > LATER_RING
                            || (patchKind(part) <= TRIANGLE_FAN && start(part + 1) - start(part) < 3))) {
                throw binary.errorAt(partsOffset, "a multipatch has a part of an unknown kind, or too short");
            }
        }
        if (!ordered) {
            throw binary.errorAt(partsOffset, "the parts of a shape are out of order");
        }
    }

    /** A part's first vertex. */
    private int start(int part) {
        binary.moveTo(partsOffset + part * Integer.BYTES);
        return part < parts ? binary.readInt() : vertices;
    }

    private long patchKind(int part) {
        binary.moveTo(partsOffset + (parts + part) * Integer.BYTES);
        return binary.readCount();
    }

    @Override
    public Bounds bounds() {
        return bounds;
    }

    @Override
    public void describeTo(GeometryListener listener) {
        if (kind == POINT) {
            run(listener, GeometryType.POINT, 0, 1);
        } else if (kind == MULTIPOINT) {
            listener.begin(GeometryType.MULTIPOINT);
            for (int vertex = 0; vertex < vertices; vertex++) {
                run(listener, GeometryType.POINT, vertex, vertex + 1);
            }
            listener.end();
        } else if (kind == MULTIPATCH) {
            patches(listener);
        } else if (kind == POLYLINE && parts == 1) {
            run(listener, GeometryType.LINESTRING, 0, vertices);
        } else if (kind == POLYLINE || (parts == 1 && isClosed(0, vertices))) {
            listener.begin(kind == POLYLINE ? GeometryType.MULTILINESTRING : GeometryType.POLYGON);
            lines(listener);
            listener.end();
        } else {
            rings(listener);
        }
    }

    private void lines(GeometryListener listener) {
        for (int part = 0; part < parts; part++) {
            run(listener, GeometryType.LINESTRING, start(part), start(part + 1));
        }
    }

    private void rings(GeometryListener listener) {
        try (EsriRings rings = new EsriRings(new Bounds(), listener, true)) {
            lines(new GeometryListener() {
                @Override
                public void vertex(double x, double y, double z, double m) {
                    rings.add(x, y, z, m);
                }

                @Override
                public void end() {
                    rings.endRing();
                }
            });
            rings.finish();
        }
    }

    /** Each triangle is a polygon, and so is each outer ring with the inner ones that follow it. */
    private void patches(GeometryListener listener) {
        listener.begin(GeometryType.MULTIPOLYGON);
        for (int part = 0; part < parts; part++) {
            if (patchKind(part) <= TRIANGLE_FAN) {
                triangles(listener, start(part), start(part + 1), patchKind(part) == TRIANGLE_STRIP);
                continue;
            }
            if (!isHole(part)) {
                listener.begin(GeometryType.POLYGON);
            }
            int first = start(part);
            int end = start(part + 1);
            listener.begin(GeometryType.LINESTRING);
            IntStream.range(first, end).forEach(vertex -> vertex(listener, vertex));
            if (end > first && !isClosed(first, end)) {
                vertex(listener, first);
            }
            listener.end();
            if (!isHole(part + 1)) {
                listener.end();
            }
        }
        listener.end();
    }

    private boolean isHole(int part) {
        return part > 0
                && part < parts
                && patchKind(part - 1) > TRIANGLE_FAN
                && (patchKind(part) == INNER_RING || patchKind(part) == LATER_RING);
    }

    private void triangles(GeometryListener listener, int first, int end, boolean strip) {
        for (int last = first + 2; last < end; last++) {
            int corner = strip ? last - 2 : first;
            listener.begin(GeometryType.POLYGON);
            listener.begin(GeometryType.LINESTRING);
            IntStream.of(corner, last - 1, last, corner).forEach(vertex -> vertex(listener, vertex));
            listener.end();
            listener.end();
        }
    }

    private boolean isClosed(int first, int end) {
        return ordinate(xyOffset, 2 * first) == ordinate(xyOffset, 2 * end - 2)
                && ordinate(xyOffset, 2 * first + 1) == ordinate(xyOffset, 2 * end - 1)
                && (kind != MULTIPATCH || ordinate(zOffset, first) == ordinate(zOffset, end - 1));
    }

    private void run(GeometryListener listener, GeometryType type, int first, int end) {
        listener.begin(type);
        for (int vertex = first; vertex < end; vertex++) {
            vertex(listener, vertex);
        }
        listener.end();
    }

    private void vertex(GeometryListener listener, int vertex) {
        double m = mOffset == 0 ? Double.NaN : ordinate(mOffset, vertex);
        listener.vertex(
                ordinate(xyOffset, 2 * vertex),
                ordinate(xyOffset, 2 * vertex + 1),
                zOffset == 0 ? Double.NaN : ordinate(zOffset, vertex),
                m < LEAST_MEASURE ? Double.NaN : m);
    }

    private double ordinate(int table, int index) {
        binary.moveTo(table + index * Double.BYTES);
        return binary.readDouble();
    }
}
