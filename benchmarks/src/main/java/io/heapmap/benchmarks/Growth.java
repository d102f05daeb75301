package io.heapmap.benchmarks;

/** Sets the cost on more data beside a linear growth of the cost on less. */
public final class Growth {
    /** Room for data that no longer fits the processor's caches, and for noise. */
    private static final double SLACK = 1.3;

    private Growth() {}

    public static Comparison time(String what, int scale, double small, double large) {
        return Comparison.seconds(what + ", " + scale + "x the data", large, "linear growth", scale * small)
                .atMost(SLACK);
    }

    public static Comparison memory(String what, int scale, double small, double large) {
        return Comparison.bytes(what + ", peak memory at " + scale + "x", large, "linear growth", scale * small)
                .atMost(SLACK);
    }
}
