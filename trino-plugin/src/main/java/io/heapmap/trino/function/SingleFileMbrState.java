package io.heapmap.trino.function;

import io.heapmap.geometry.FileMbr;
import io.trino.spi.function.AccumulatorState;

/** The state of an aggregate without GROUP BY, or of a window's frame. */
final class SingleFileMbrState extends FileMbrState {
    private final FileMbr mbr = new FileMbr();

    @Override
    FileMbr load() {
        return mbr;
    }

    @Override
    void store() {}

    @Override
    public AccumulatorState copy() {
        SingleFileMbrState copy = new SingleFileMbrState();
        copy.merge(this);
        return copy;
    }

    @Override
    public long getEstimatedSize() {
        return FIXED_BYTES;
    }
}
