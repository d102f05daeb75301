package io.heapmap.table;

import java.util.EnumMap;
import java.util.Map;

/** The counts of one planning or one split. Not thread-safe. */
public final class ScanMetrics {
    private final Map<Metric, Long> counts = new EnumMap<>(Metric.class);

    public void add(Metric metric, long amount) {
        counts.merge(metric, amount, Long::sum);
    }

    /** Counts bytes read from a data file. */
    public void addDataBytes(long bytes) {
        add(Metric.BYTES_READ, bytes);
        add(Metric.DATA_BYTES_READ, bytes);
    }

    public long get(Metric metric) {
        return counts.getOrDefault(metric, 0L);
    }

    /** The metrics that were counted, if only as zero. */
    public Map<Metric, Long> snapshot() {
        return Map.copyOf(counts);
    }
}
