package io.heapmap.mapfile.write;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Longs;
import io.heapmap.mapfile.sequence.ByteSpan;
import io.heapmap.mapfile.sequence.SequenceWriter;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.table.RowCursor;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.WritableComparable;

/** Collects records in a local file, then hands them back in key order by way of Hadoop's sorter. */
final class RecordSorter implements Closeable {
    /** What the sorter holds for each record beside its bytes: two objects and five array slots. */
    private static final int RECORD_OVERHEAD_BYTES = 72;
    /** The sorter takes this share of the memory that it is given as its limit on the bytes of records. */
    private static final int SORTER_MEMORY_DIVISOR = 4;

    private static final int STREAM_BUFFER_BYTES = 16 << 10;
    private static final String UNSORTED = "unsorted";

    /** Takes the sorted records. */
    @FunctionalInterface
    interface Receiver {
        void accept(ByteSpan key, SequenceFile.ValueBytes value) throws IOException;
    }

    private final WritableType keyType;
    private final WritableType valueType;
    private final long bufferBytes;
    private final java.nio.file.Path directory;
    private final SequenceWriter unsorted;

    private long records;
    private long bytes;

    RecordSorter(WritableType keyType, WritableType valueType, long bufferBytes, java.nio.file.Path spillDirectory)
            throws IOException {
        this.keyType = keyType;
        this.valueType = valueType;
        this.bufferBytes = bufferBytes;
        this.directory = Files.createTempDirectory(Files.createDirectories(spillDirectory), "heapmap-sort-")
                .toAbsolutePath();
        this.unsorted = new SequenceWriter(
                Files.newOutputStream(directory.resolve(UNSORTED)), keyType, valueType, Optional.empty());
    }

    void add(ByteSpan key, ByteSpan value) throws IOException {
        unsorted.append(key, value);
        records++;
        bytes += key.length() + value.length();
    }

    long records() {
        return records;
    }

    /** What sorting the records so far will take. */
    long memoryBytes() {
        return Math.min(bufferBytes, bytesToSortAtOnce());
    }

    void sortInto(Receiver receiver) throws IOException {
        unsorted.close();
        try {
            SequenceFile.Sorter.RawKeyValueIterator sorted =
                    newSorter().sortAndIterate(new Path[] {local(directory.resolve(UNSORTED))}, local(directory), true);
            try (Closeable unused = sorted::close) {
                ByteSpan key = new ByteSpan();
                while (sorted.next()) {
                    RowCursor.checkNotCancelled();
                    receiver.accept(
                            key.wrap(
                                    sorted.getKey().getData(),
                                    0,
                                    sorted.getKey().getLength()),
                            sorted.getValue());
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private SequenceFile.Sorter newSorter() throws IOException {
        Configuration configuration = SequenceWriter.newConfiguration();
        configuration.setClass("fs.file.impl", LocalFileSystem.class, FileSystem.class);
        // Hadoop's cache would hand these settings to everyone else who asks for the local file system.
        configuration.setBoolean("fs.file.impl.disable.cache", true);
        configuration.setInt("io.file.buffer.size", STREAM_BUFFER_BYTES);
        configuration.set("io.seqfile.local.dir", directory.toString());
        SequenceFile.Sorter sorter = new SequenceFile.Sorter(
                FileSystem.getLocal(configuration),
                keyType.writableClass().asSubclass(WritableComparable.class),
                valueType.writableClass(),
                configuration);
        long bytesPerRun = (long) ((double) bufferBytes / bytesToSortAtOnce() * bytes);
        sorter.setMemory((int)
                Longs.constrainToRange(bytesPerRun * SORTER_MEMORY_DIVISOR, SORTER_MEMORY_DIVISOR, Integer.MAX_VALUE));
        sorter.setProgressable(() -> {
            try {
                RowCursor.checkNotCancelled();
            } catch (InterruptedIOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return sorter;
    }

    /** Buffers that grow by doubling may take twice their content. */
    private long bytesToSortAtOnce() {
        return 2 * bytes + RECORD_OVERHEAD_BYTES * records;
    }

    /** Without a scheme, since the sorter appends the path to its local directory for merges of several passes. */
    private static Path local(java.nio.file.Path path) {
        return new Path(path.toString());
    }

    @Override
    public void close() throws IOException {
        try {
            unsorted.close();
        } finally {
            if (Files.exists(directory)) {
                MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
    }
}
