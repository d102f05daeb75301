package io.heapmap.mapfile;

import com.google.common.collect.Range;
import io.heapmap.mapfile.sequence.ByteSpan;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.table.Filter;
import io.heapmap.table.Value;
import java.io.ByteArrayOutputStream;
import java.util.List;

/**
 * A query's sorted, disjoint ranges of keys, with the stored bytes of those that a Bloom filter can be asked for. The
 * bytes lie in one array, because every part's filter walks all of them. Immutable.
 */
final class WantedKeys {
    private final Filter filter;
    private final List<Range<Value>> ranges;
    private final WritableType keyType;
    private final byte[] stored;
    /** Where each range's bytes start, and at last where they all end. A range that cannot be asked for has none. */
    private final int[] starts;

    WantedKeys(Filter filter, WritableType keyType) {
        this.filter = filter;
        this.ranges = rangesOf(filter);
        this.keyType = keyType;
        this.starts = new int[ranges.size() + 1];
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        ByteSpan key = new ByteSpan();
        for (int i = 0; i < ranges.size(); i++) {
            Range<Value> range = ranges.get(i);
            if (isSingleKey(range) && hasKnownBytes(range.lowerEndpoint())) {
                store(range.lowerEndpoint(), key);
                all.write(key.array(), key.offset(), key.length());
            }
            starts[i + 1] = all.size();
        }
        this.stored = all.toByteArray();
    }

    static List<Range<Value>> rangesOf(Filter filter) {
        return filter.ranges(MapFileFormat.KEY).asRanges().asList();
    }

    static boolean isSingleKey(Range<Value> range) {
        return range.hasLowerBound()
                && range.hasUpperBound()
                && range.lowerEndpoint().equals(range.upperEndpoint());
    }

    List<Range<Value>> ranges() {
        return ranges;
    }

    /** By identity, since comparing two filters takes as long as preparing one. */
    @SuppressWarnings("ReferenceEquality")
    boolean isFor(Filter otherFilter, WritableType otherType) {
        return filter == otherFilter && keyType == otherType;
    }

    /** Copies a range's one key as it would be stored, or says that a filter cannot be asked for that range. */
    boolean copyStoredKey(int range, ByteSpan target) {
        int length = starts[range + 1] - starts[range];
        System.arraycopy(stored, starts[range], target.resize(length), 0, length);
        return length > 0;
    }

    /** Whether there is only one way in which a key equal to this one may have been stored. */
    private boolean hasKnownBytes(Value key) {
        if (key instanceof Value.Floating number) {
            return number.value() != 0 && !Double.isNaN(number.value());
        }
        if (keyType == WritableType.UTF8) {
            // Writers differ on NUL and beyond ASCII, and half of a surrogate pair reads as a question mark.
            for (byte letter : ((Value.Bytes) key).value()) {
                if (letter <= 0 || letter == '?') {
                    return false;
                }
            }
        }
        return true;
    }

    private void store(Value key, ByteSpan stored) {
        if (key instanceof Value.Bytes bytes) {
            keyType.store(bytes.value(), 0, bytes.value().length, stored);
        } else if (key instanceof Value.Integral integer) {
            keyType.store(integer.value(), stored);
        } else {
            keyType.store(((Value.Floating) key).value(), stored);
        }
    }
}
