package io.heapmap.mapfile.write;

import com.google.common.io.Closer;
import io.heapmap.mapfile.Part;
import io.heapmap.mapfile.WriteOptions;
import io.heapmap.mapfile.sequence.ByteSpan;
import io.heapmap.mapfile.sequence.Codec;
import io.heapmap.mapfile.sequence.SequenceWriter;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;

/**
 * Writes sorted records as one map file, laid out as by Hadoop's MapFile.Writer. That class is not used because it
 * finds its own file system, which would be neither confined nor logged in as ours is.
 */
final class PartOutput implements Closeable {
    private final Closer closer = Closer.create();
    private final ByteSpan position = new ByteSpan();
    private final int indexInterval;
    private final SequenceWriter data;
    private final SequenceWriter index;
    private final BloomFilterWriter filter;

    private long records;
    private long nextIndexedRecord;
    private long lastIndexedPosition = -1;

    /** Starts a part. If it has a filter, that is sized for exactly {@code recordCount} records. */
    PartOutput(Storage storage, MapFileWrite write, Path directory, long recordCount) throws IOException {
        WriteOptions options = WriteOptions.of(write.spec());
        this.indexInterval = options.indexInterval();
        try {
            this.data = closer.register(new SequenceWriter(
                    create(storage, directory, Part.DATA), write.keyType(), write.valueType(), options.codec()));
            this.index = closer.register(new SequenceWriter(
                    create(storage, directory, Part.INDEX),
                    write.keyType(),
                    WritableType.LONG,
                    Optional.of(Codec.DEFLATE)));
            this.filter = write.kind() == WriteOptions.Kind.BLOOM
                    ? new BloomFilterWriter(
                            closer.register(create(storage, directory, Part.BLOOM)),
                            recordCount,
                            options.bloomErrorRate())
                    : null;
        } catch (IOException | RuntimeException e) {
            closer.close();
            throw e;
        }
    }

    void append(ByteSpan key, SequenceFile.ValueBytes value) throws IOException {
        // The position moves only between blocks, so a block has one entry at most.
        if (records >= nextIndexedRecord && data.position() > lastIndexedPosition) {
            lastIndexedPosition = data.position();
            nextIndexedRecord = records + indexInterval;
            WritableType.LONG.store(lastIndexedPosition, position);
            index.append(key, position);
        }
        data.append(key, value);
        if (filter != null) {
            filter.add(key);
        }
        records++;
    }

    long records() {
        return records;
    }

    /** Completes the files. As with Hadoop's writer, the filter is the newest of them. */
    void finish() throws IOException {
        data.close();
        index.close();
        if (filter != null) {
            filter.finish();
        }
        close();
    }

    @Override
    public void close() throws IOException {
        closer.close();
    }

    private static OutputStream create(Storage storage, Path directory, String name) throws IOException {
        return storage.createChecksummed(Locations.child(directory, name));
    }
}
