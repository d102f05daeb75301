package io.heapmap.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** Writes a map file with Hadoop's own writers. By default it is an uncompressed BloomMapFile with a small filter. */
public final class HadoopMapFile {
    private final Configuration configuration = new Configuration(false);
    private final Class<? extends Writable> valueClass;

    private WritableComparator comparator;
    private CompressionType compression = CompressionType.NONE;
    private Class<? extends CompressionCodec> codec = DefaultCodec.class;
    private boolean bloom = true;
    private int syncInterval = SequenceFile.SYNC_INTERVAL;

    public HadoopMapFile(Class<? extends WritableComparable<?>> keyClass, Class<? extends Writable> valueClass) {
        this.comparator = WritableComparator.get(keyClass, configuration);
        this.valueClass = valueClass;
        keysPerFilterRow(10_000);
    }

    public HadoopMapFile compression(CompressionType compression, Class<? extends CompressionCodec> codec) {
        this.compression = compression;
        this.codec = codec;
        return this;
    }

    public HadoopMapFile withoutBloom() {
        this.bloom = false;
        return this;
    }

    public HadoopMapFile comparator(WritableComparator comparator) {
        this.comparator = comparator;
        return this;
    }

    public HadoopMapFile syncInterval(int bytes) {
        this.syncInterval = bytes;
        return this;
    }

    public HadoopMapFile indexInterval(int records) {
        return set("io.map.index.interval", records);
    }

    public HadoopMapFile blockSize(int bytes) {
        return set("io.seqfile.compress.blocksize", bytes);
    }

    public HadoopMapFile keysPerFilterRow(int keys) {
        return set("io.mapfile.bloom.size", keys);
    }

    public HadoopMapFile jenkinsHash() {
        configuration.set("hadoop.util.hash.type", "jenkins");
        return this;
    }

    /** Writes records 0 to {@code count} - 1, whose keys must be in order, and returns the directory. */
    public Path write(
            Path directory,
            int count,
            IntFunction<? extends WritableComparable<?>> keys,
            IntFunction<? extends Writable> values)
            throws IOException {
        SequenceFile.Writer.Option[] options = {
            MapFile.Writer.comparator(comparator),
            MapFile.Writer.valueClass(valueClass),
            MapFile.Writer.compression(compression, ReflectionUtils.newInstance(codec, configuration)),
            SequenceFile.Writer.syncInterval(syncInterval)
        };
        org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(directory.toUri());
        try (MapFile.Writer writer = bloom
                ? new BloomMapFile.Writer(configuration, path, options)
                : new MapFile.Writer(configuration, path, options)) {
            for (int i = 0; i < count; i++) {
                writer.append(keys.apply(i), values.apply(i));
            }
        }
        return directory;
    }

    /** Removes the checksum files below a directory, as most ways of copying one do. */
    public static Path dropChecksums(Path directory) throws IOException {
        List<Path> checksums = new ArrayList<>();
        try (Stream<Path> tree = Files.walk(directory)) {
            tree.filter(file -> file.toString().endsWith(".crc")).forEach(checksums::add);
        }
        for (Path checksum : checksums) {
            Files.delete(checksum);
        }
        return directory;
    }

    private HadoopMapFile set(String property, int value) {
        configuration.setInt(property, value);
        return this;
    }
}
