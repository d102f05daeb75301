package io.heapmap.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;

/** The most that the heap has grown since this was made, at the moments when it was sampled. */
public final class LiveHeap {
    private final long baseline = afterCollection();

    private long peak;

    public synchronized void sample() {
        peak = Math.max(peak, afterCollection() - baseline);
    }

    public synchronized double peak() {
        return (double) peak;
    }

    private static long afterCollection() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }
}
