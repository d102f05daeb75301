package io.heapmap.geometry.scan;

import static io.heapmap.geometry.scan.TextCursor.isDigit;

import io.heapmap.geometry.Bounds;

/**
 * The fast path through the vertices of WKT. It checks every byte but converts almost no number: each gets a key that
 * sorts as its leading digits do, and only those with the least and greatest key become doubles. A vertex in any but
 * the usual form ({@code -12.5 7.25,}) is left to {@link WktScanner}, which also words every error.
 */
final class VertexSkimmer {
    private static final int MAX_WHOLE_DIGITS = 8;
    private static final int MAX_DECIMALS = 3 * Long.BYTES;
    /** The bytes that skimming a number and what follows it may look at. */
    private static final int NUMBER_REACH = MAX_WHOLE_DIGITS + MAX_DECIMALS + 4;
    /** A key is the whole part above the first five decimals: a byte for each, less the first's empty high half. */
    private static final int DECIMAL_BITS = 36;
    /** So many vertices are skimmed one by one before a run is tried, and more after each run that is short. */
    private static final int BEFORE_RUN = 2;

    private static final int SHORT_RUN_BYTES = 128;

    private final TextCursor text;
    private final Bounds bounds;
    private final RunSkimmer runs;
    private final VectorRunSkimmer vectorRuns = Vectors.FAST ? new VectorRunSkimmer(this::offer) : null;
    private final Axis x = new Axis();
    private final Axis y = new Axis();
    private int position;

    VertexSkimmer(TextCursor text, Bounds bounds) {
        this.text = text;
        this.bounds = bounds;
        this.runs = new RunSkimmer(bounds);
    }

    void clear() {
        x.clear();
        y.clear();
    }

    /** Reads past as many vertices as it can. Returns true at the list's closing bracket, and false before a vertex. */
    boolean skim(int dimensions) {
        byte[] bytes = text.bytes();
        int end = text.end();
        int lastStart = bytes.length - dimensions * NUMBER_REACH;
        int vertex = text.position();
        int patience = BEFORE_RUN;
        int waited = 0;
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
            int delimiter = bytes[position];
            if ((delimiter != ',' && delimiter != ')') || next >= end) {
                break;
            }
            x.offer(keyX, vertex);
            y.offer(keyY, startY);
            if (delimiter == ')') {
                text.moveTo(position);
                return true;
            }
            if (++waited == patience && dimensions == 2) {
                int stop = Vectors.FAST && end - next >= VectorRunSkimmer.MIN_BYTES
                        ? vectorRuns.skim(bytes, next, end)
                        : runs.skim(bytes, next, end);
                patience = stop - next < SHORT_RUN_BYTES ? 4 * patience : BEFORE_RUN;
                waited = 0;
                next = stop;
            }
            vertex = bytes[next] == ' ' ? next + 1 : next;
        }
        text.moveTo(vertex);
        return false;
    }

    /** Widens the bounds by every vertex skimmed since {@link #clear}. */
    void finish() {
        if (x.leastKey <= x.greatestKey) {
            int resume = text.position();
            x.convertExtremes();
            y.convertExtremes();
            bounds.include(x.least, y.least, x.greatest, y.greatest);
            text.moveTo(resume);
        }
    }

    /** Offers a vertex that is known to have the usual form. */
    private void offer(int vertex) {
        x.offer(key(text.bytes(), vertex), vertex);
        int startY = position + 1;
        y.offer(key(text.bytes(), startY), startY);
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
            long word = PackedText.at(bytes, ++at);
            key |= Long.reverseBytes(PackedText.digitValues(word)) >>> (Long.SIZE - 4 - DECIMAL_BITS);
            int count = PackedText.digitCount(word);
            if (count == Long.BYTES) {
                at += Long.BYTES;
                count = PackedText.digitCount(PackedText.at(bytes, at));
                if (count == Long.BYTES) {
                    at += Long.BYTES;
                    count = PackedText.digitCount(PackedText.at(bytes, at));
                }
            }
            at += count;
        }
        position = at;
        return key ^ sign;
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
