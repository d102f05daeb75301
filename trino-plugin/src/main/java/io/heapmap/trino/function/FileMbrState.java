package io.heapmap.trino.function;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.FileMbr;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.function.AccumulatorState;
import io.trino.spi.function.AccumulatorStateMetadata;

/** The state of one aggregate, or of all its groups. */
@AccumulatorStateMetadata(
        stateFactoryClass = FileMbrStateFactory.class,
        stateSerializerClass = FileMbrStateSerializer.class,
        serializedType = MbrRows.TRY_FILE_MBR)
public abstract class FileMbrState implements AccumulatorState {
    /** Covers a state's few fixed objects and its scanners, apart from the buffer of one hex value. */
    static final long FIXED_BYTES = 10_240;

    private RowScanner scanner;

    /** The current group's state. A change lasts once {@link #store} is called. */
    abstract FileMbr load();

    abstract void store();

    /** Made on first use, as a state that only merges needs none. */
    final RowScanner scanner() {
        if (scanner == null) {
            scanner = new RowScanner();
        }
        return scanner;
    }

    final void add(Bounds record, long size) {
        load().add(record, size);
        store();
    }

    final void add(Encoding encoding, ValueBlock block, int position, boolean lenient) {
        VariableWidthBlock values = (VariableWidthBlock) block;
        Bounds record = scanner().value(encoding, values, position, lenient);
        if (record == null) {
            load().skip();
            store();
        } else {
            add(record, encoding.size(values.getSliceLength(position)));
        }
    }

    final void merge(FileMbrState other) {
        load().merge(other.load());
        store();
    }
}
