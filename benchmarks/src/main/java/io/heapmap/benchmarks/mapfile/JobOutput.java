package io.heapmap.benchmarks.mapfile;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import io.heapmap.benchmarks.Workbench;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/** What a job with 16 reducers leaves: uncompressed BloomMapFiles from Hadoop's writer. Closing deletes them. */
record JobOutput(Path directory, long records) implements Closeable {
    static final long RECORDS = 10_000_000;

    private static final int PARTS = 16;
    private static final int VALUE_BYTES = 100;

    static JobOutput write(Workbench bench, long records) throws IOException {
        bench.progress("writing %,d records with Hadoop".formatted(records));
        JobOutput job = new JobOutput(bench.newDirectory("job"), records);
        try (Closer closer = Closer.create()) {
            List<MapFile.Writer> writers = new ArrayList<>();
            for (org.apache.hadoop.fs.Path part : job.parts()) {
                writers.add(closer.register(newWriter(new Configuration(), part)));
            }
            Users users = new Users(VALUE_BYTES);
            for (long record = 0; record < records; record++) {
                Text key = users.key(record);
                writers.get(partOf(key)).append(key, users.value(record));
            }
        }
        return job;
    }

    static MapFile.Writer newWriter(Configuration configuration, org.apache.hadoop.fs.Path part) throws IOException {
        return new BloomMapFile.Writer(
                configuration,
                part,
                MapFile.Writer.keyClass(Text.class),
                MapFile.Writer.valueClass(Text.class),
                MapFile.Writer.compression(CompressionType.NONE));
    }

    static int partOf(Text key) {
        return new HashPartitioner<Text, Text>().getPartition(key, null, PARTS);
    }

    List<org.apache.hadoop.fs.Path> parts() {
        return IntStream.range(0, PARTS)
                .mapToObj(part -> new org.apache.hadoop.fs.Path(
                        directory.resolve("part-r-%05d".formatted(part)).toString()))
                .toList();
    }

    /** Different keys from all over the files, in no order. */
    List<Text> randomKeys(int present, int absent) {
        Users users = new Users(0);
        long[] chosen = new Random(present)
                .longs(0, records)
                .distinct()
                .limit((long) present + absent)
                .toArray();
        return IntStream.range(0, chosen.length)
                .mapToObj(i -> new Text(i < present ? users.key(chosen[i]) : users.absentKey(chosen[i])))
                .toList();
    }

    @Override
    public void close() throws IOException {
        MoreFiles.deleteRecursively(directory);
    }
}
