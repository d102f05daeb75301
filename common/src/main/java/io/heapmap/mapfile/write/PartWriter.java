package io.heapmap.mapfile.write;

import com.google.common.io.Closer;
import io.heapmap.HeapmapException;
import io.heapmap.mapfile.MapFileFormat;
import io.heapmap.mapfile.WriteOptions;
import io.heapmap.mapfile.WriteOptions.Kind;
import io.heapmap.mapfile.sequence.ByteSpan;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Storage;
import io.heapmap.table.ValueSink;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.io.SequenceFile;

/** One worker's share of a write: takes rows in any order, and leaves sorted parts for the commit. Not thread-safe. */
public final class PartWriter implements Closeable {
    /** With the default error rate, a filter of this many keys takes 23 MB. */
    static final int MAX_KEYS_PER_FILTER = 16_000_000;

    private static final long STREAM_BYTES = 256 << 10;

    private final Storage storage;
    private final MapFileWrite write;
    private final long sortBufferBytes;
    private final Path spillDirectory;
    private final long maxRecordsPerPart;
    private final double errorRate;
    private final FieldSink key;
    private final FieldSink value;
    private final List<String> parts = new ArrayList<>();

    private RecordSorter sorter;
    private PartOutput output;
    private long written;

    PartWriter(Storage storage, MapFileWrite write, long sortBufferBytes, Path spillDirectory, long maxKeysPerFilter) {
        this.storage = storage;
        this.write = write;
        this.sortBufferBytes = sortBufferBytes;
        this.spillDirectory = spillDirectory;
        // A reader holds a filter whole, so a larger share becomes several parts.
        this.maxRecordsPerPart = write.kind() == Kind.BLOOM ? maxKeysPerFilter : Long.MAX_VALUE;
        this.errorRate = WriteOptions.of(write.spec()).bloomErrorRate();
        this.key = new FieldSink(MapFileFormat.KEY, write.keyType());
        this.value = new FieldSink(MapFileFormat.VALUE, write.valueType());
    }

    /** Where the next row's value goes, for a column given by its position among those that began the write. */
    public ValueSink column(int position) {
        return write.columns().get(position).equals(MapFileFormat.KEY) ? key : value;
    }

    /** Adds the row whose columns have all been given. */
    public void endRow() throws IOException {
        if (sorter == null) {
            sorter = new RecordSorter(write.keyType(), write.valueType(), sortBufferBytes, spillDirectory);
        }
        sorter.add(key.stored(), value.stored());
    }

    /** The most that the rows so far will take, which is while {@link #finish} runs. */
    public long memoryBytes() {
        if (sorter == null) {
            return 0;
        }
        long filterKeys = write.kind() == Kind.BLOOM ? Math.min(maxRecordsPerPart, sorter.records()) : 0;
        return STREAM_BYTES + sorter.memoryBytes() + 2 * SizedBloomFilter.bytes(filterKeys, errorRate);
    }

    /** Sorts and writes the rows, closes the writer, and returns the fragment for {@link MapFileWrite#commit}. */
    public String finish() throws IOException {
        try {
            if (sorter != null && write.kind() == Kind.SET) {
                NewKeys newKeys = new NewKeys(storage, write, this::append);
                sorter.sortInto(newKeys);
                newKeys.flush();
            } else if (sorter != null) {
                sorter.sortInto(this::append);
            }
            if (output != null) {
                output.finish();
            }
            return String.join(MapFileWrite.FRAGMENT_SEPARATOR, parts);
        } finally {
            close();
        }
    }

    /** Frees the local files. What was staged is removed by {@link MapFileWrite#abort}. */
    @Override
    public void close() throws IOException {
        try (Closer closer = Closer.create()) {
            closer.register(sorter);
            closer.register(output);
            sorter = null;
            output = null;
        }
    }

    private void append(ByteSpan storedKey, SequenceFile.ValueBytes storedValue) throws IOException {
        if (write.kind() == Kind.ARRAY) {
            checkPosition(WritableType.LONG.integral(storedKey));
        }
        if (output == null || output.records() == maxRecordsPerPart) {
            startPart();
        }
        output.append(storedKey, storedValue);
        written++;
    }

    private void checkPosition(long position) {
        if (position != written) {
            String fault = position > written
                    ? written + " is missing"
                    : position < 0 ? position + " is negative" : position + " is there twice";
            throw HeapmapException.invalidRequest(
                    "Column key of an array must hold each of 0 to %d once, but %s; number the rows with row_number() OVER () - 1"
                            .formatted(sorter.records() - 1, fault));
        }
    }

    private void startPart() throws IOException {
        if (output != null) {
            output.finish();
        }
        String name = UUID.randomUUID().toString();
        parts.add(name);
        output = new PartOutput(
                storage,
                write,
                Locations.child(write.stagingDirectory(), name),
                Math.min(maxRecordsPerPart, sorter.records() - written));
    }
}
