package io.heapmap.geometry.scan;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.InvalidGeometryException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;

/** A position in one binary value, and the reading of its integers and runs of vertices. */
final class BinaryCursor {
    static final int XY_BYTES = 2 * Double.BYTES;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = {};
    private int start;
    private int end;
    private int position;
    private boolean bigEndian;

    void reset(byte[] value, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, value.length);
        bytes = value;
        start = offset;
        end = offset + length;
        rewind();
    }

    void rewind() {
        position = start;
        bigEndian = false;
    }

    void setBigEndian(boolean bigEndian) {
        this.bigEndian = bigEndian;
    }

    /** Counts from the value's first byte. */
    int offset() {
        return position - start;
    }

    int remaining() {
        return end - position;
    }

    void skip(long count) {
        require(count);
        position += (int) count;
    }

    /** The byte that lies so far ahead, or -1 past the end. */
    int peek(int ahead) {
        return ahead < remaining() ? bytes[position + ahead] & 0xFF : -1;
    }

    /** Goes back to an {@link #offset} that was passed, or forward to it again. */
    void moveTo(int offset) {
        position = start + offset;
    }

    int readByte() {
        require(1);
        return bytes[position++] & 0xFF;
    }

    int readInt() {
        require(Integer.BYTES);
        int value = (int) INTS.get(bytes, position);
        position += Integer.BYTES;
        return bigEndian ? Integer.reverseBytes(value) : value;
    }

    long readCount() {
        return Integer.toUnsignedLong(readInt());
    }

    double readDouble() {
        require(Double.BYTES);
        position += Double.BYTES;
        return Double.longBitsToDouble(bitsAt(position - Double.BYTES));
    }

    /** Reads past a vertex of two NaNs, which stands for an EMPTY point, if one comes next. */
    boolean acceptEmptyPoint(int stride) {
        return acceptVertex(stride, Double.NaN);
    }

    /** Reads past the next vertex if its x and y are both the marker. */
    boolean acceptVertex(int stride, double marker) {
        require(stride);
        boolean marked = Double.compare(Double.longBitsToDouble(bitsAt(position)), marker) == 0
                && Double.compare(Double.longBitsToDouble(bitsAt(position + Double.BYTES)), marker) == 0;
        position += marked ? stride : 0;
        return marked;
    }

    /** Reads an x or a y. */
    double readFinite() {
        double value = readDouble();
        if (!Double.isFinite(value)) {
            throw errorAt(offset() - Double.BYTES, "a coordinate is NaN or infinite");
        }
        return value;
    }

    /** Widens the bounds by vertices that start with x and y and take {@code stride} bytes each. */
    void includeVertices(long count, int stride, Bounds bounds) {
        require(count * stride);
        if (count == 0) {
            return;
        }
        int stop = position + (int) count * stride;
        if (Vectors.FAST && stride == XY_BYTES && !bigEndian && count > 1) {
            VectorBounds.include(bytes, position, stop, bounds);
        } else {
            includeEach(stop, stride, bounds);
        }
        while (!bounds.isFinite() && position < stop) {
            readFinite();
            readFinite();
            position += stride - XY_BYTES;
        }
        position = stop;
    }

    private void includeEach(int stop, int stride, Bounds bounds) {
        // Doubles of one sign sort as their bits do, one way or the other, with NaN and infinity outermost.
        long leastX = bitsAt(position);
        long leastY = bitsAt(position + Double.BYTES);
        long greatestX = leastX;
        long greatestY = leastY;
        // Only a constant step lets the compiler check the array's bounds once, which nearly doubles the speed.
        if (stride == XY_BYTES) {
            for (int at = position + XY_BYTES; at < stop; at += XY_BYTES) {
                long x = bitsAt(at);
                long y = bitsAt(at + Double.BYTES);
                leastX = Math.min(leastX, x);
                leastY = Math.min(leastY, y);
                greatestX = Math.max(greatestX, x);
                greatestY = Math.max(greatestY, y);
            }
        } else {
            for (int at = position + stride; at < stop; at += stride) {
                leastX = Math.min(leastX, bitsAt(at));
                leastY = Math.min(leastY, bitsAt(at + Double.BYTES));
                greatestX = Math.max(greatestX, bitsAt(at));
                greatestY = Math.max(greatestY, bitsAt(at + Double.BYTES));
            }
        }
        // With both signs, the least long is the negative double nearest to zero.
        if ((leastX ^ greatestX) < 0) {
            leastX = mostNegative(position, stop, stride);
        }
        if ((leastY ^ greatestY) < 0) {
            leastY = mostNegative(position + Double.BYTES, stop, stride);
        }
        // Of two negative doubles, the one with the greater bits is the lesser.
        bounds.include(
                Double.longBitsToDouble(greatestX < 0 ? greatestX : leastX),
                Double.longBitsToDouble(greatestY < 0 ? greatestY : leastY),
                Double.longBitsToDouble(greatestX < 0 ? leastX : greatestX),
                Double.longBitsToDouble(greatestY < 0 ? leastY : greatestY));
    }

    void expectEnd() {
        if (position < end) {
            throw errorAt(offset(), "trailing bytes");
        }
    }

    InvalidGeometryException errorAt(int offset, String reason) {
        return InvalidGeometryException.inBinary(reason, offset, bytes, start, end);
    }

    private void require(long count) {
        if (count > remaining()) {
            throw errorAt(offset(), "cut off, expected " + count + " more bytes but found " + remaining());
        }
    }

    private long bitsAt(int index) {
        long bits = (long) LONGS.get(bytes, index);
        return bigEndian ? Long.reverseBytes(bits) : bits;
    }

    /** With its sign flipped, a negative double's bits are a positive long that grows with its size. */
    private long mostNegative(int first, int stop, int stride) {
        long flipped = 0;
        for (int at = first; at < stop; at += stride) {
            flipped = Math.max(flipped, bitsAt(at) ^ Long.MIN_VALUE);
        }
        return flipped ^ Long.MIN_VALUE;
    }
}
