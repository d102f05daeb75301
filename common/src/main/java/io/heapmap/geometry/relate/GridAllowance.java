package io.heapmap.geometry.relate;

/** The memory that the grids of some figures share, beyond what their vertices are counted for. It serves one thread. */
public final class GridAllowance {
    static final GridAllowance NONE = new GridAllowance(0);

    private final long limit;
    private long used;

    public GridAllowance(long limit) {
        this.limit = limit;
    }

    public long used() {
        return used;
    }

    /** Returns false if there is not so much left. */
    boolean take(long bytes) {
        if (bytes > limit - used) {
            return false;
        }
        used += bytes;
        return true;
    }
}
