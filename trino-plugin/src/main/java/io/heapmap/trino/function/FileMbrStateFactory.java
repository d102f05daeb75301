package io.heapmap.trino.function;

import io.trino.spi.function.AccumulatorStateFactory;

public final class FileMbrStateFactory implements AccumulatorStateFactory<FileMbrState> {
    @Override
    public FileMbrState createSingleState() {
        return new SingleFileMbrState();
    }

    @Override
    public FileMbrState createGroupedState() {
        return new GroupedFileMbrState();
    }
}
