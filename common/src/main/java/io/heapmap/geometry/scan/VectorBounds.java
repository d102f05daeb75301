package io.heapmap.geometry.scan;

import io.heapmap.geometry.Bounds;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The bounds of vertices that are pairs of little-endian doubles, two vertices at a time. */
final class VectorBounds {
    static final int MIN_BYTES = 2 * BinaryCursor.XY_BYTES;

    private static final VectorSpecies<Byte> TWO_VERTICES = ByteVector.SPECIES_256;

    private VectorBounds() {}

    /** A NaN or an infinity sorts outermost, and so ends up in the bounds. */
    static void include(byte[] bytes, int start, int stop, Bounds bounds) {
        int last = stop - MIN_BYTES;
        LongVector least = sortable(bytes, last);
        LongVector greatest = least;
        for (int at = start; at < last; at += MIN_BYTES) {
            LongVector next = sortable(bytes, at);
            least = least.min(next);
            greatest = greatest.max(next);
        }
        bounds.include(
                value(Math.min(least.lane(0), least.lane(2))),
                value(Math.min(least.lane(1), least.lane(3))),
                value(Math.max(greatest.lane(0), greatest.lane(2))),
                value(Math.max(greatest.lane(1), greatest.lane(3))));
    }

    /** Doubles sort as their bits do once those of the negative ones are turned over, all but the sign. */
    private static LongVector sortable(byte[] bytes, int at) {
        LongVector bits = ByteVector.fromArray(TWO_VERTICES, bytes, at).reinterpretAsLongs();
        return bits.lanewise(VectorOperators.XOR, Long.MAX_VALUE, bits.lt(0));
    }

    private static double value(long sortable) {
        return Double.longBitsToDouble(sortable ^ (sortable >> (Long.SIZE - 1) >>> 1));
    }
}
