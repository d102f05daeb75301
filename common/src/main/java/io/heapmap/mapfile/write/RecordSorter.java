package io.heapmap.mapfile.write;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.heapmap.mapfile.sequence.ByteSpan;
import io.heapmap.mapfile.sequence.SequenceWriter;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.table.RowCursor;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.WritableComparable;

/**
 * Sorts records in local files with Hadoop's sorter. That is given one buffer's worth at a time: left to cut the runs
 * itself, it keeps the longest value that each of its slots ever held, so its memory grows with the input.
 */
final class RecordSorter implements Closeable {
    /** What the sorter holds for each record beside its bytes: two objects and five array slots. */
    private static final int RECORD_OVERHEAD_BYTES = 72;
    /** The sorter would cut a run of a million in two. */
    private static final int MAX_RUN_RECORDS = 999_999;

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
    private final List<Path> runs = new ArrayList<>();

    /** Null between runs. */
    private SequenceWriter unsorted;

    private long records;
    private int runRecords;
    private long runBytes;

    RecordSorter(WritableType keyType, WritableType valueType, long bufferBytes, java.nio.file.Path spillDirectory)
            throws IOException {
        this.keyType = keyType;
        this.valueType = valueType;
        this.bufferBytes = bufferBytes;
        this.directory = Files.createTempDirectory(Files.createDirectories(spillDirectory), "heapmap-sort-")
                .toAbsolutePath();
    }

    void add(ByteSpan key, ByteSpan value) throws IOException {
        if (unsorted == null) {
            unsorted = new SequenceWriter(
                    Files.newOutputStream(directory.resolve(UNSORTED)), keyType, valueType, Optional.empty());
        }
        unsorted.append(key, value);
        records++;
        // The keys share an array that grows by doubling.
        runBytes += 2L * key.length() + value.length() + RECORD_OVERHEAD_BYTES;
        if (++runRecords == MAX_RUN_RECORDS || runBytes >= bufferBytes) {
            sortRun();
        }
    }

    long records() {
        return records;
    }

    /** What sorting a run takes. */
    long memoryBytes() {
        return runs.isEmpty() ? runBytes : bufferBytes;
    }

    /** Hands over the records, of which there must be one at least. */
    void sortInto(Receiver receiver) throws IOException {
        if (unsorted != null) {
            sortRun();
        }
        try (Closer closer = Closer.create()) {
            SequenceFile.Sorter.RawKeyValueIterator sorted =
                    newMerger().merge(runs.toArray(Path[]::new), true, local(directory));
            closer.<Closeable>register(sorted::close);
            ByteSpan key = new ByteSpan();
            while (sorted.next()) {
                RowCursor.checkNotCancelled();
                DataOutputBuffer buffer = sorted.getKey();
                receiver.accept(key.wrap(buffer.getData(), 0, buffer.getLength()), sorted.getValue());
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private void sortRun() throws IOException {
        RowCursor.checkNotCancelled();
        unsorted.close();
        unsorted = null;
        Path run = local(directory.resolve("run-" + runs.size()));
        SequenceFile.Sorter sorter = newSorter();
        sorter.setMemory(Integer.MAX_VALUE);
        sorter.sort(new Path[] {local(directory.resolve(UNSORTED))}, run, true);
        runs.add(run);
        runRecords = 0;
        runBytes = 0;
    }

    /** With more than a hundred runs, a merge makes whole passes before it gives its first record. */
    private SequenceFile.Sorter newMerger() throws IOException {
        SequenceFile.Sorter merger = newSorter();
        merger.setProgressable(() -> {
            try {
                RowCursor.checkNotCancelled();
            } catch (InterruptedIOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return merger;
    }

    private SequenceFile.Sorter newSorter() throws IOException {
        Configuration configuration = SequenceWriter.newConfiguration();
        configuration.setClass("fs.file.impl", LocalFileSystem.class, FileSystem.class);
        // Hadoop's cache would hand these settings to everyone else who asks for the local file system.
        configuration.setBoolean("fs.file.impl.disable.cache", true);
        configuration.setInt("io.file.buffer.size", STREAM_BUFFER_BYTES);
        configuration.set("io.seqfile.local.dir", directory.toString());
        return new SequenceFile.Sorter(
                FileSystem.getLocal(configuration),
                keyType.writableClass().asSubclass(WritableComparable.class),
                valueType.writableClass(),
                configuration);
    }

    /** Without a scheme, since the sorter appends the path to its local directory for merges of several passes. */
    private static Path local(java.nio.file.Path path) {
        return new Path(path.toString());
    }

    @Override
    public void close() throws IOException {
        try (Closer closer = Closer.create()) {
            closer.<Closeable>register(
                    () -> MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE));
            closer.register(unsorted);
        }
    }
}
