package io.heapmap.spatial.join;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.relate.BoxIndex;
import io.heapmap.geometry.relate.GridAllowance;
import io.heapmap.geometry.relate.Place;
import io.heapmap.geometry.relate.PlaneFigure;
import io.heapmap.geometry.relate.Space;
import io.heapmap.table.ValueBuffer;
import io.heapmap.table.ValueSink;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Some records of one side, in memory: their geometries, their values, and their order in storage. It serves tile after tile. */
final class Tile {
    /** For its arrays, which grow by half, and for its place in a tree. */
    private static final int RECORD_BYTES = 150;

    private static final int FIRST_RECORDS = 64;

    private final int width;
    private final int bytesPerVertex;
    private int maxRecords;
    private long maxBytes;
    private int size;
    private long bytes;
    private GridAllowance grids = new GridAllowance(0);
    /** NaN for a record with no bounds. */
    private double[] xs = new double[FIRST_RECORDS];

    private double[] ys = new double[FIRST_RECORDS];
    /** Null for a point. */
    private PlaneFigure[] figures = new PlaneFigure[FIRST_RECORDS];

    private long[] ordinals = new long[FIRST_RECORDS];
    /** Where each record's each value starts, and then where the last ends. */
    private int[] starts;

    private ByteBuffer values = ByteBuffer.allocate(0);
    private Place[] places;
    private BoxIndex<Place> index;

    /** @param width how many values a record has */
    Tile(int width, int bytesPerVertex) {
        this.width = width;
        this.bytesPerVertex = bytesPerVertex;
        starts = new int[FIRST_RECORDS * width + 1];
    }

    /** Empties it. It always has room for one record. */
    void reset(int records, long memoryBytes) {
        maxRecords = records;
        maxBytes = memoryBytes;
        Arrays.fill(figures, 0, size, null);
        size = 0;
        bytes = 0;
        grids = new GridAllowance(memoryBytes);
        places = null;
        index = null;
    }

    boolean isFull() {
        return size > 0 && (size >= maxRecords || bytes >= maxBytes);
    }

    int size() {
        return size;
    }

    long memoryBytes() {
        return grids.used() + Math.max(bytes, values.capacity() + (long) xs.length * (4 + width) * Integer.BYTES);
    }

    /** @param valueStarts from {@code offset} */
    void add(
            double x,
            double y,
            PlaneFigure figure,
            long ordinal,
            byte[] row,
            int offset,
            int length,
            int[] valueStarts) {
        if (size == xs.length) {
            grow(size + size / 2);
        }
        xs[size] = x;
        ys[size] = y;
        ordinals[size] = ordinal;
        bytes += RECORD_BYTES;
        if (figure != null) {
            figures[size] = figure;
            figure.drawOn(grids);
            bytes += figure.memoryBytes(bytesPerVertex);
        }
        if (width > 0) {
            addValues(row, offset, length, valueStarts);
        }
        size++;
    }

    private void addValues(byte[] row, int offset, int length, int[] valueStarts) {
        int start = starts[size * width];
        if (start + length > values.capacity()) {
            values = ByteBuffer.wrap(Arrays.copyOf(values.array(), Math.addExact(start + start / 2, length)));
        }
        System.arraycopy(row, offset, values.array(), start, length);
        for (int column = 0; column < width; column++) {
            starts[size * width + column] = start + valueStarts[column];
        }
        starts[(size + 1) * width] = start + length;
        bytes += length + length / 2 + (long) width * Long.BYTES;
    }

    private void grow(int records) {
        xs = Arrays.copyOf(xs, records);
        ys = Arrays.copyOf(ys, records);
        figures = Arrays.copyOf(figures, records);
        ordinals = Arrays.copyOf(ordinals, records);
        starts = Arrays.copyOf(starts, records * width + 1);
    }

    boolean hasBounds(int record) {
        return !Double.isNaN(xs[record]);
    }

    /** Of a record that has bounds, here and below. */
    void includeIn(Bounds bounds, int record) {
        if (figures[record] == null) {
            bounds.include(xs[record], ys[record]);
        } else {
            bounds.include(figures[record].bounds());
        }
    }

    void place(int record, Space space, Place into) {
        if (figures[record] == null) {
            space.place(xs[record], ys[record], into);
        } else {
            space.place(figures[record], into);
        }
    }

    /** Null for a point, or for no bounds. */
    PlaneFigure figure(int record) {
        return figures[record];
    }

    long ordinal(int record) {
        return ordinals[record];
    }

    Bounds extent() {
        Bounds extent = new Bounds();
        IntStream.range(0, size).filter(this::hasBounds).forEach(record -> includeIn(extent, record));
        return extent;
    }

    /** The bytes of a record's values, as a {@link ValueBuffer} has them. */
    int valueBytes(int record) {
        return starts[(record + 1) * width] - starts[record * width];
    }

    /** Those bytes. They hold until the next call. */
    ByteBuffer values(int record) {
        return values.position(starts[record * width]);
    }

    void write(int record, int column, ValueSink sink) {
        ValueBuffer.replay(values.position(starts[record * width + column]), sink);
    }

    /** Builds the tree, in which a record's rank is its ordinal. One with no bounds has an empty box. */
    void index(Space space) {
        places = new Place[size];
        for (int record = 0; record < size; record++) {
            places[record] = new Place();
            if (hasBounds(record)) {
                place(record, space, places[record]);
            }
        }
        index = new BoxIndex<>(Arrays.asList(places), this::ordinal);
    }

    BoxIndex<Place> index() {
        return index;
    }

    /** In the space of the tree. */
    Place place(int record) {
        return places[record];
    }
}
