package io.heapmap.spatial.record;

import io.heapmap.index.Positions;
import io.heapmap.memory.Reservation;
import io.heapmap.storage.Storage;
import io.heapmap.table.Filter;
import io.heapmap.table.Metric;
import io.heapmap.table.RowCursor;
import io.heapmap.table.ScanMetrics;
import java.io.Closeable;
import java.io.IOException;

/** Steps through a split, tells its own records from copies and bad ones, and says when it is time to pause. */
public final class SplitRecords implements Closeable {
    /** Where {@link #step} stopped. */
    public enum Found {
        RECORD,
        /** A record that the table reads from another file. */
        COPY,
        FAULT,
        PAUSE,
        END
    }

    private static final int BYTES_BETWEEN_PAUSES = 2 << 20;
    private static final int BYTES_PER_RECORD = 32;
    private static final int BYTES_PER_FAULT = 4 << 10;

    private final Reservation memory = new Reservation();
    private final RecordSource source;
    private final ScanMetrics metrics;
    private final long[] copies;
    private int nextCopy;
    private long number = -1;
    private long work;

    public SplitRecords(Storage storage, RecordFormat format, RecordScan scan) throws IOException {
        metrics = scan.metrics();
        copies = scan.split().copies().toArray();
        // Copies may be known by their numbers, which a reader that leaves out records would upset.
        source = memory.call(() -> format.open(
                storage,
                copies.length == 0
                        ? scan
                        : new RecordScan(scan.split(), scan.fields(), scan.need(), Filter.ALL, metrics)));
    }

    /** See {@link RecordSource#batch}. */
    public int batch(int most) throws IOException {
        return copies.length == 0 ? source.batch(most) : 1;
    }

    public Found step() throws IOException {
        if (work > BYTES_BETWEEN_PAUSES) {
            work = 0;
            return Found.PAUSE;
        }
        if (!source.next()) {
            return Found.END;
        }
        if (source.fault().isPresent()) {
            metrics.add(Metric.BAD_RECORDS_SKIPPED, 1);
            work += BYTES_PER_FAULT;
            return Found.FAULT;
        }
        number++;
        work += source.rawLength() + BYTES_PER_RECORD;
        return nextCopy < copies.length && isCopy() ? Found.COPY : Found.RECORD;
    }

    /** Moves to the next of the split's own records, without pausing. */
    public boolean next() throws IOException {
        Found found = step();
        for (; found != Found.RECORD && found != Found.END; found = step()) {
            RowCursor.checkNotCancelled();
        }
        return found == Found.RECORD;
    }

    public RecordSource source() {
        return source;
    }

    /** The record's place, as {@link Positions} has it. */
    public long position() {
        long offset = source.position();
        return offset >= 0 ? offset : number;
    }

    public long memoryBytes() {
        return source.memoryBytes() + (long) Long.BYTES * copies.length;
    }

    private boolean isCopy() {
        long position = position();
        while (nextCopy < copies.length && copies[nextCopy] < position) {
            nextCopy++;
        }
        return nextCopy < copies.length && copies[nextCopy] == position;
    }

    @Override
    public void close() throws IOException {
        try (memory) {
            source.close();
        }
    }
}
