package io.heapmap.format.gis;

import io.heapmap.geometry.Crs;
import io.heapmap.geometry.Geometry;
import io.heapmap.geometry.InvalidGeometryException;
import io.heapmap.table.Column;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The features of an open file. Each has a position, and those rise in the order in which they are read. A parser may let
 * an {@link IndexOutOfBoundsException} stand for damage.
 */
public interface Layer {
    long START = Long.MIN_VALUE;
    long END = Long.MAX_VALUE;

    /** Under the file's own names, and without the geometry. */
    List<Column> columns() throws IOException;

    Crs crs() throws IOException;

    /** The position about so far through the layer, from 0 to 1. It never falls as the share grows. */
    long positionAt(double share) throws IOException;

    /** Has {@link #next} give the features from one position up to another, which is not included. */
    void seek(long from, long to) throws IOException;

    boolean next() throws IOException;

    long position();

    /** The feature's number, as a user would look for it; 0 if that is not known. */
    long number();

    /** Fails if what holds the features' attributes is missing. */
    default void checkHasAttributes() {}

    /** Null if the feature has none. It may fail with an {@link InvalidGeometryException}, here or when asked for its bounds. */
    Geometry geometry() throws IOException;

    /** Writes the feature's value of one of the {@link #columns}. */
    void write(int column, FieldOutput out) throws IOException;

    /** The file's own index, if it has one that is kept up. */
    default Optional<BoxTree> index() throws IOException {
        return Optional.empty();
    }
}
