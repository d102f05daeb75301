package io.heapmap.geometry.relate;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.Geometry;
import io.heapmap.geometry.GeometryListener;
import io.heapmap.geometry.GeometryType;
import io.heapmap.geometry.WkbWriter;
import io.heapmap.memory.Reservation;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.CGAlgorithmsDD;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.operation.relateng.RelateNG;

/** A figure in its own coordinates. Which side of an edge a point lies on is JTS's exact answer. */
public final class PlaneFigure extends Figure implements Geometry {
    /** A grid pays for itself after about so many points, and one for every few vertices. */
    private static final int RAYS_BEFORE_A_GRID = 32;

    private final boolean isCollection;
    private final Bounds bounds;
    private long raysCast;
    private long raysBeforeAGrid = RAYS_BEFORE_A_GRID + vertices() / 4L;
    private CellGrid grid;
    private GridAllowance allowance = GridAllowance.NONE;
    private RelateNG prepared;
    /** Kept here for the sphere, which makes it. */
    SphereFigure onSphere;

    PlaneFigure(Paths paths, boolean isCollection, Bounds bounds) {
        super(paths);
        this.isCollection = isCollection;
        this.bounds = bounds;
    }

    /** About what it will hold, with its trees, once it has been used. */
    public long memoryBytes(int bytesPerVertex) {
        return 400 + (long) bytesPerVertex * vertices();
    }

    /** Lets it make a finer grid than {@link #memoryBytes} counts. */
    public void drawOn(GridAllowance shared) {
        allowance = shared;
    }

    /** A rough measure of what a test takes. */
    public int cost() {
        return vertices();
    }

    /** Whether it is a polygon or a multipolygon. */
    boolean isPolygonal() {
        return !isCollection && roles[0].isRing();
    }

    /** Of every ring. */
    @Override
    public Bounds bounds() {
        return bounds;
    }

    @Override
    public void widen(Box box, int vertex) {
        box.include(xyz[3 * vertex], xyz[3 * vertex + 1], 0, 0);
        box.include(xyz[end(vertex)], xyz[end(vertex) + 1], 0, 0);
    }

    @Override
    Location locate(Box point) {
        if (point.x1 < bounds.x1() || point.x1 > bounds.x2() || point.y1 < bounds.y1() || point.y1 > bounds.y2()) {
            return Location.EXTERIOR;
        }
        Location location = grid == null ? null : grid.recall(point);
        return location == null ? locateByEdges(point) : location;
    }

    /** Each grid is finer than the last, and is made once the points that it would have spared have paid for it. */
    private Location locateByEdges(Box point) {
        Location location = super.locate(point);
        if (++raysCast == raysBeforeAGrid) {
            refineGrid();
        }
        if (grid != null) {
            grid.remember(point, location);
        }
        return location;
    }

    private void refineGrid() {
        int coarse = grid == null ? 0 : grid.side();
        int side = CellGrid.side(this, raysCast);
        if (side > coarse && allowance.take(CellGrid.extraBytes(this, side) - CellGrid.extraBytes(this, coarse))) {
            grid = new CellGrid(this, side);
            raysBeforeAGrid = 4 * raysCast;
        }
    }

    /** Where all of a box lies; on the boundary if that is not plain. */
    public Location locateWhole(Box box) {
        if (comesNear(edges(), box)) {
            return Location.BOUNDARY;
        }
        Box corner = new Box();
        corner.set(box.x1, box.y1, 0, box.x1, box.y1, 0);
        Location location = locate(corner);
        return location == Location.EXTERIOR || isPolygonal() ? location : Location.BOUNDARY;
    }

    private boolean comesNear(BoxTree node, Box box) {
        if (!node.meets(box)) {
            return false;
        }
        if (!node.isLeaf()) {
            return comesNear(node.low, box) || comesNear(node.high, box);
        }
        return IntStream.range(node.from, node.to).anyMatch(vertex -> comesNear(3 * vertex, end(vertex), box));
    }

    private boolean comesNear(int from, int to, Box box) {
        return overlap(xyz[from], xyz[to], box.x1, box.x2) && overlap(xyz[from + 1], xyz[to + 1], box.y1, box.y2);
    }

    /** Whether two intervals do, whose ends may be in either order. */
    private static boolean overlap(double a, double b, double c, double d) {
        return !((a < c && a < d && b < c && b < d) || (a > c && a > d && b > c && b > d));
    }

    /** The ray runs to the right. */
    @Override
    boolean mayCross(Box box, Box point) {
        return box.y1 <= point.y1 && point.y1 <= box.y2 && point.x1 <= box.x2;
    }

    @Override
    Crossing crossing(int from, int to, Box point) {
        double x = point.x1;
        double y = point.y1;
        double fromY = xyz[from + 1];
        double toY = xyz[to + 1];
        if ((fromY > y && toY > y) || (fromY < y && toY < y) || (xyz[from] < x && xyz[to] < x)) {
            return Crossing.MISSES;
        }
        boolean straddles = (fromY > y) != (toY > y);
        if (xyz[from] > x && xyz[to] > x) {
            return straddles ? Crossing.CROSSES : Crossing.MISSES;
        }
        int side = CGAlgorithmsDD.orientationIndex(xyz[from], fromY, xyz[to], toY, x, y);
        return side == 0
                ? Crossing.STARTS_ON
                : straddles && (side > 0) == (toY > y) ? Crossing.CROSSES : Crossing.MISSES;
    }

    @Override
    double toEdge(int from, int to, double x, double y, double z) {
        double fromX = x - xyz[from];
        double fromY = y - xyz[from + 1];
        double toX = x - xyz[to];
        double toY = y - xyz[to + 1];
        double alongX = xyz[to] - xyz[from];
        double alongY = xyz[to + 1] - xyz[from + 1];
        double lengthSquared = alongX * alongX + alongY * alongY;
        double ahead = fromX * alongX + fromY * alongY;
        if (ahead <= 0 || ahead >= lengthSquared) {
            return Math.sqrt(Math.min(fromX * fromX + fromY * fromY, toX * toX + toY * toY));
        }
        // Rounding must not bring an edge nearer than its box, by which it is pruned.
        double gapX = fromX < toX ? Box.gap(fromX, -toX) : Box.gap(toX, -fromX);
        double gapY = fromY < toY ? Box.gap(fromY, -toY) : Box.gap(toY, -fromY);
        return Math.max(
                Math.abs(fromX * alongY - fromY * alongX) / Math.sqrt(lengthSquared),
                Math.sqrt(gapX * gapX + gapY * gapY));
    }

    @Override
    boolean edgesMeet(int from, int to, double[] other, int otherFrom, int otherTo) {
        return overlap(xyz[from], xyz[to], other[otherFrom], other[otherTo])
                && overlap(xyz[from + 1], xyz[to + 1], other[otherFrom + 1], other[otherTo + 1])
                && side(xyz, from, to, other, otherFrom) * side(xyz, from, to, other, otherTo) <= 0
                && side(other, otherFrom, otherTo, xyz, from) * side(other, otherFrom, otherTo, xyz, to) <= 0;
    }

    private static int side(double[] edge, int from, int to, double[] vertices, int at) {
        return CGAlgorithmsDD.orientationIndex(
                edge[from], edge[from + 1], edge[to], edge[to + 1], vertices[at], vertices[at + 1]);
    }

    boolean edgesMeet(PlaneFigure other) {
        return edgesMeet(edges(), other, other.edges());
    }

    private boolean edgesMeet(BoxTree own, PlaneFigure other, BoxTree its) {
        if (!own.meets(its)) {
            return false;
        }
        if (!own.isLeaf() || !its.isLeaf()) {
            return own.halvesBefore(its)
                    ? edgesMeet(own.low, other, its) || edgesMeet(own.high, other, its)
                    : edgesMeet(own, other, its.low) || edgesMeet(own, other, its.high);
        }
        for (int vertex = own.from; vertex < own.to; vertex++) {
            int to = end(vertex);
            if (comesNear(3 * vertex, to, its) && other.meetsEdge(its, xyz, 3 * vertex, to)) {
                return true;
            }
        }
        return false;
    }

    private boolean meetsEdge(BoxTree leaf, double[] edge, int from, int to) {
        for (int vertex = leaf.from; vertex < leaf.to; vertex++) {
            if (edgesMeet(3 * vertex, end(vertex), edge, from, to)) {
                return true;
            }
        }
        return false;
    }

    RelateNG prepared() {
        if (prepared == null) {
            prepared = RelateNG.prepare(toJts());
        }
        return prepared;
    }

    org.locationtech.jts.geom.Geometry toJts() {
        try (Reservation memory = new Reservation()) {
            return new WKBReader().read(new WkbWriter(memory).write(this).array());
        } catch (ParseException e) {
            throw new IllegalStateException(e);
        }
    }

    /** As a collection of its parts, without Z and M. */
    @Override
    public void describeTo(GeometryListener listener) {
        listener.begin(
                isCollection
                        ? GeometryType.GEOMETRYCOLLECTION
                        : switch (roles[0]) {
                            case POINT -> GeometryType.MULTIPOINT;
                            case LINE -> GeometryType.MULTILINESTRING;
                            case SHELL, HOLE -> GeometryType.MULTIPOLYGON;
                        });
        for (int path = 0; path < roles.length; path++) {
            if (roles[path] == Paths.Role.SHELL) {
                listener.begin(GeometryType.POLYGON);
            }
            listener.begin(roles[path] == Paths.Role.POINT ? GeometryType.POINT : GeometryType.LINESTRING);
            for (int at = 3 * starts[path]; at < 3 * starts[path + 1]; at += 3) {
                listener.vertex(xyz[at], xyz[at + 1], Double.NaN, Double.NaN);
            }
            listener.end();
            if (roles[path].isRing() && (path + 1 == roles.length || roles[path + 1] != Paths.Role.HOLE)) {
                listener.end();
            }
        }
        listener.end();
    }
}
