package io.heapmap.mapfile;

import io.heapmap.mapfile.sequence.ByteSpan;
import io.heapmap.mapfile.sequence.SequenceReader;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.table.Column;
import io.heapmap.table.RowCursor;
import io.heapmap.table.ValueSink;
import java.io.IOException;
import java.util.List;

/** The current record of a data file as a row. Subclasses choose the records. */
abstract class PartCursor implements RowCursor {
    final SequenceReader data;
    final WritableType keyType;

    private final WritableType valueType;
    private final boolean[] isKey;
    private final ByteSpan keyScratch = new ByteSpan();
    private final ByteSpan valueScratch = new ByteSpan();

    private boolean finished;

    PartCursor(SequenceReader data, List<Column> columns) {
        this.data = data;
        this.keyType = data.header().keyType();
        this.valueType = data.header().valueType();
        this.isKey = new boolean[columns.size()];
        for (int i = 0; i < isKey.length; i++) {
            isKey[i] = columns.get(i).name().equals(MapFileFormat.KEY);
        }
    }

    /** Moves to the next wanted record; it is not called again once there is none. */
    abstract boolean findNext() throws IOException;

    @Override
    public final boolean next() throws IOException {
        if (!finished && !findNext()) {
            finished = true;
            data.checkUnchanged();
        }
        return !finished;
    }

    final ByteSpan sortKey() {
        return keyType.sortKey(data.key(), keyScratch);
    }

    @Override
    public final void write(int column, ValueSink sink) throws IOException {
        if (isKey[column]) {
            keyType.write(data.key(), keyScratch, sink);
        } else {
            valueType.write(data.value(), valueScratch, sink);
        }
    }

    @Override
    public final long memoryBytes() {
        return data.memoryBytes();
    }

    @Override
    public final void close() throws IOException {
        data.close();
    }
}
