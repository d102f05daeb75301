package io.heapmap.mapfile;

import static io.heapmap.mapfile.BinarySearch.countWhile;

import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import io.heapmap.mapfile.sequence.ByteSpan;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.table.Metric;
import io.heapmap.table.RowCursor;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.TableSplit;
import io.heapmap.table.Value;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Decides, for a query's keys and ranges, whether a part has to be read and for which of them. */
final class Lookup {
    private final Survey survey;
    private final WritableType keyType;
    private final StoredBloomFilter.Probe probe;

    Lookup(Survey survey) {
        this.survey = survey;
        this.keyType = survey.header().keyType();
        this.probe = survey.filter().map(StoredBloomFilter::newProbe).orElse(null);
    }

    static boolean isSingleKey(Range<Value> range) {
        return range.hasLowerBound()
                && range.hasUpperBound()
                && range.lowerEndpoint().equals(range.upperEndpoint());
    }

    /** Those of the sorted, disjoint ranges in which a split of the part may have a key. */
    List<KeyRange> candidates(List<Range<Value>> wanted, TableSplit split, ScanMetrics metrics)
            throws InterruptedIOException {
        // What holds for the whole part is counted by its first split; the others ask only for their own keys.
        return split.start() == 0
                ? within(split, admitted(wanted, metrics), Function.identity())
                : admitted(within(split, wanted, range -> KeyRange.of(range, false)), new ScanMetrics());
    }

    private List<KeyRange> admitted(List<Range<Value>> wanted, ScanMetrics metrics) throws InterruptedIOException {
        List<KeyRange> candidates = new ArrayList<>();
        for (List<Range<Value>> batch : Lists.partition(wanted, StoredBloomFilter.Probe.SLOTS)) {
            RowCursor.checkNotCancelled();
            long asked = probe == null ? 0 : fillProbe(batch);
            long rejected = asked == 0 ? 0 : asked & ~probe.admitted(asked);
            metrics.add(Metric.KEYS_REJECTED_BY_BLOOM, Long.bitCount(rejected));
            for (int slot = 0; slot < batch.size(); slot++) {
                if (((rejected >>> slot) & 1) == 0) {
                    KeyRange candidate = KeyRange.of(batch.get(slot), ((asked >>> slot) & 1) != 0);
                    if (survey.keySpan().map(candidate::meets).orElse(true)) {
                        candidates.add(candidate);
                    } else if (candidate.passedFilter()) {
                        metrics.add(Metric.BLOOM_FALSE_POSITIVES, 1);
                    }
                }
            }
        }
        // So that a lookup shows this count even where it stays zero.
        metrics.add(Metric.BLOOM_FALSE_POSITIVES, 0);
        metrics.add(Metric.FILES_SKIPPED, candidates.isEmpty() ? 1 : 0);
        return candidates;
    }

    /** Those of the sorted ranges that the index puts in a split, if there is an index. */
    private <T> List<T> within(TableSplit split, List<T> ranges, Function<T, KeyRange> asKeys) {
        KeyIndex index = survey.seekableIndex().orElse(null);
        if (index == null) {
            return ranges;
        }
        int from = countWhile(ranges.size(), i -> index.lastFrameOf(asKeys.apply(ranges.get(i))) < split.start());
        int to = countWhile(
                ranges.size(), i -> index.position(index.firstEntryOf(asKeys.apply(ranges.get(i)))) < split.end());
        return ranges.subList(Math.min(from, to), to);
    }

    /** Gives the probe the single keys of a batch, and returns their slots. */
    private long fillProbe(List<Range<Value>> batch) {
        long slots = 0;
        for (int slot = 0; slot < batch.size(); slot++) {
            Range<Value> range = batch.get(slot);
            if (isSingleKey(range) && hasKnownBytes(range.lowerEndpoint())) {
                store(range.lowerEndpoint(), probe.slot(slot));
                slots |= 1L << slot;
            }
        }
        return slots;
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
