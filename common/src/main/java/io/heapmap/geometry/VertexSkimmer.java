package io.heapmap.geometry;

import static io.heapmap.geometry.TextCursor.isDigit;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The fast path through the vertices of WKT. It checks every byte but converts almost no number: each gets a key that
 * sorts as its leading digits do, and only those with the least and greatest key become doubles. A vertex in any but
 * the usual form ({@code -12.5 7.25,}) is left to {@link WktScanner}, which also words every error.
 */
final class VertexSkimmer {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ZEROS = 0x3030303030303030L;
    private static final long PAST_NINE = 0x7676767676767676L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private static final int MAX_WHOLE_DIGITS = 8;
    private static final int MAX_DECIMALS = 24;
    /** The bytes that skimming a number and what follows it may look at. */
    private static final int NUMBER_REACH = MAX_WHOLE_DIGITS + MAX_DECIMALS + 4;
    /** A key is the whole part above the first five decimals: a byte for each, less the first's empty high half. */
    private static final int DECIMAL_BITS = 36;

    private final TextCursor text;
    private final Axis x = new Axis();
    private final Axis y = new Axis();
    private int position;

    VertexSkimmer(TextCursor text) {
        this.text = text;
    }

    void clear() {
        x.clear();
        y.clear();
    }

    /** Reads past as many vertices as it can, each with its comma, so that a vertex must still follow. */
    void skim(int dimensions) {
        byte[] bytes = text.bytes();
        int end = text.end();
        int lastStart = bytes.length - dimensions * NUMBER_REACH;
        int vertex = text.position();
        while (vertex <= lastStart) {
            long keyX = key(bytes, vertex);
            int startY = position + 1;
            if (bytes[position] != ' ' || position == vertex) {
                break;
            }
            long keyY = key(bytes, startY);
            if (position == startY || (dimensions > 2 && !skipMeasures(bytes, dimensions - 2))) {
                break;
            }
            int next = position + 1;
            if (bytes[position] != ',' || next >= end) {
                break;
            }
            x.offer(keyX, vertex);
            y.offer(keyY, startY);
            vertex = bytes[next] == ' ' ? next + 1 : next;
        }
        text.moveTo(vertex);
    }

    /** Widens the bounds by every vertex skimmed since {@link #clear}. */
    void finish(Bounds bounds) {
        if (x.leastKey <= x.greatestKey) {
            int resume = text.position();
            x.convertExtremes();
            y.convertExtremes();
            bounds.include(x.least, y.least, x.greatest, y.greatest);
            text.moveTo(resume);
        }
    }

    private boolean skipMeasures(byte[] bytes, int count) {
        for (int i = 0; i < count; i++) {
            int start = position + 1;
            if (bytes[position] != ' ') {
                return false;
            }
            key(bytes, start);
            if (position == start) {
                return false;
            }
        }
        return true;
    }

    /** Sets {@link #position} to where the usual form ends, which is {@code start} if there is no such number. */
    private long key(byte[] bytes, int start) {
        int at = start;
        long sign = 0;
        if (bytes[at] == '-') {
            sign = -1;
            at++;
        }
        long whole = (long) bytes[at] - '0';
        if (!isDigit(bytes[at])) {
            position = start;
            return 0;
        }
        int limit = at + MAX_WHOLE_DIGITS;
        int next = bytes[++at];
        while (isDigit(next) && at < limit) {
            whole = whole * 10 + (next - '0');
            next = bytes[++at];
        }
        long key = whole << DECIMAL_BITS;
        if (next == '.') {
            long digits = (long) WORDS.get(bytes, ++at) ^ ZEROS;
            long others = nonDigits(digits);
            key |= Long.reverseBytes(digits & ((others & -others) >>> 7) - 1) >>> (Long.SIZE - 4 - DECIMAL_BITS);
            if (others == 0) {
                at += Long.BYTES;
                others = nonDigits((long) WORDS.get(bytes, at) ^ ZEROS);
                if (others == 0) {
                    at += Long.BYTES;
                    others = nonDigits((long) WORDS.get(bytes, at) ^ ZEROS);
                }
            }
            at += Long.numberOfTrailingZeros(others) >>> 3;
        }
        position = at;
        return key ^ sign;
    }

    /** The lowest bit set is the high bit of the first byte above 9. */
    private static long nonDigits(long digits) {
        return ((digits + PAST_NINE) | digits) & HIGH_BITS;
    }

    /** The numbers of one axis that may be its least and greatest. */
    private final class Axis {
        private long leastKey;
        private long greatestKey;
        private int leastAt;
        private int greatestAt;
        private double least;
        private double greatest;

        void clear() {
            leastKey = Long.MAX_VALUE;
            greatestKey = Long.MIN_VALUE;
            least = Double.POSITIVE_INFINITY;
            greatest = Double.NEGATIVE_INFINITY;
        }

        void offer(long key, int at) {
            if (key == leastKey || key == greatestKey) {
                convert(at);
            }
            if (key < leastKey) {
                leastKey = key;
                leastAt = at;
            }
            if (key > greatestKey) {
                greatestKey = key;
                greatestAt = at;
            }
        }

        void convertExtremes() {
            convert(leastAt);
            convert(greatestAt);
        }

        private void convert(int at) {
            text.moveTo(at);
            double value = text.readNumber();
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
    }
}
