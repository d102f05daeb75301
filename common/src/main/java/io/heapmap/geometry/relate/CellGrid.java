package io.heapmap.geometry.relate;

import com.google.common.primitives.Doubles;
import java.util.Arrays;

/** Cells over a polygon that is asked about many points. In a cell that no edge meets, one answer serves for all. */
final class CellGrid {
    private static final int CELLS_PER_RAY = 32;
    private static final int CELLS_PER_VERTEX = 32;
    /** That of a polygon with few vertices. */
    private static final int MAX_PLAIN_SIDE = 128;
    /** In cells, and far more than rounding moves a point by. */
    private static final double MARGIN = 1e-6;

    private static final int MAX_SIDE = 1024;
    private static final byte UNKNOWN = 0;
    private static final byte INSIDE = 1;
    private static final byte OUTSIDE = 2;
    private static final byte MET = 3;

    private final int side;

    private final double left;
    private final double bottom;
    private final double columnsPerUnit;
    private final double rowsPerUnit;
    private final byte[] cells;

    /** @param rays how many points the edges have been asked about so far */
    static int side(PlaneFigure figure, long rays) {
        double finest = Doubles.constrainToRange(
                Math.sqrt((double) CELLS_PER_VERTEX * figure.vertices()), MAX_PLAIN_SIDE, MAX_SIDE);
        return (int) Math.min(finest, Math.sqrt((double) CELLS_PER_RAY * rays));
    }

    /** What a grid takes beyond its share of the bytes that are counted for each vertex. */
    static long extraBytes(PlaneFigure figure, int side) {
        return Math.max(0, (long) side * side - (long) CELLS_PER_VERTEX * figure.vertices());
    }

    CellGrid(PlaneFigure figure, int side) {
        BoxTree box = figure.edges();
        this.side = side;
        left = box.x1;
        bottom = box.y1;
        columnsPerUnit = cellsPerUnit(box.x2 - box.x1);
        rowsPerUnit = cellsPerUnit(box.y2 - box.y1);
        cells = new byte[side * side];
        double[] xyz = figure.xyz;
        for (int vertex = 0; vertex < figure.vertices(); vertex++) {
            int from = 3 * vertex;
            int to = figure.end(vertex);
            markEdge(column(xyz[from]), row(xyz[from + 1]), column(xyz[to]), row(xyz[to + 1]));
        }
    }

    private double cellsPerUnit(double length) {
        return Double.isFinite(side / length) ? side / length : 0;
    }

    private void markEdge(double fromColumn, double fromRow, double toColumn, double toRow) {
        double rise = toRow - fromRow;
        for (int row = cell(Math.min(fromRow, toRow) - MARGIN); row <= cell(Math.max(fromRow, toRow) + MARGIN); row++) {
            // The shares of the edge at which it enters the row and leaves it.
            double enters = rise == 0 ? 0 : Doubles.constrainToRange((row - 2 * MARGIN - fromRow) / rise, 0, 1);
            double leaves = rise == 0 ? 1 : Doubles.constrainToRange((row + 1 + 2 * MARGIN - fromRow) / rise, 0, 1);
            double one = fromColumn + enters * (toColumn - fromColumn);
            double other = fromColumn + leaves * (toColumn - fromColumn);
            Arrays.fill(
                    cells,
                    row * side + cell(Math.min(one, other) - MARGIN),
                    row * side + cell(Math.max(one, other) + MARGIN) + 1,
                    MET);
        }
    }

    int side() {
        return side;
    }

    /** Null if the edges have to tell. */
    Location recall(Box point) {
        byte cell = cells[cell(row(point.y1)) * side + cell(column(point.x1))];
        return cell == INSIDE ? Location.INTERIOR : cell == OUTSIDE ? Location.EXTERIOR : null;
    }

    /** What holds for a cell holds for its row, up to the next edge on each side. */
    void remember(Box point, Location location) {
        int start = cell(row(point.y1)) * side;
        int own = start + cell(column(point.x1));
        if (cells[own] == UNKNOWN) {
            byte answer = location == Location.INTERIOR ? INSIDE : OUTSIDE;
            for (int cell = own; cell < start + side && cells[cell] == UNKNOWN; cell++) {
                cells[cell] = answer;
            }
            for (int cell = own - 1; cell >= start && cells[cell] == UNKNOWN; cell--) {
                cells[cell] = answer;
            }
        }
    }

    private double column(double x) {
        return (x - left) * columnsPerUnit;
    }

    private double row(double y) {
        return (y - bottom) * rowsPerUnit;
    }

    private int cell(double place) {
        return Math.max(0, Math.min(side - 1, (int) place));
    }
}
