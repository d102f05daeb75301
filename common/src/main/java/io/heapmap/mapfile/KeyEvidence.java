package io.heapmap.mapfile;

import io.heapmap.mapfile.sequence.ByteSpan;
import io.heapmap.mapfile.sequence.WritableType;
import java.util.Optional;

/** Takes keys in the order of their file, and notes whether they rise and whether a filter admits them all. */
final class KeyEvidence {
    private final WritableType keyType;
    private final StoredBloomFilter.Probe probe;
    private final ByteSpan current = new ByteSpan();
    private final ByteSpan previous = new ByteSpan();

    private byte[] first;
    private boolean ordered;
    private boolean admitted = true;

    KeyEvidence(WritableType keyType, Optional<StoredBloomFilter> filter) {
        this.keyType = keyType;
        this.probe = filter.map(StoredBloomFilter::newProbe).orElse(null);
        // An unknown class may order its values in any way, however the bytes that we saw happen to lie.
        this.ordered = keyType != WritableType.OTHER;
    }

    void add(ByteSpan storedKey) {
        if (admitted && probe != null) {
            admitted = probe.mayContain(storedKey);
        }
        if (ordered) {
            keyType.sortKey(storedKey, current);
            ordered = previous.compareWith(current) <= 0;
            previous.copyFrom(current);
            if (first == null) {
                first = current.toArray();
            }
        }
    }

    boolean ordered() {
        return ordered;
    }

    boolean admitted() {
        return admitted;
    }

    /** From the first key to the last, if they were in order. */
    Optional<KeyRange> span() {
        return ordered && first != null ? Optional.of(KeyRange.closed(first, previous.toArray())) : Optional.empty();
    }
}
