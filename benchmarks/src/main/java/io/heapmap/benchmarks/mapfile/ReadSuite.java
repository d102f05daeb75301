package io.heapmap.benchmarks.mapfile;

import static io.heapmap.benchmarks.mapfile.TableReader.HADOOP;

import com.google.common.io.Closer;
import io.heapmap.benchmarks.Comparison;
import io.heapmap.benchmarks.LiveHeap;
import io.heapmap.benchmarks.Suite;
import io.heapmap.benchmarks.Timing;
import io.heapmap.benchmarks.Workbench;
import io.heapmap.table.Filter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;

/** Our readers beside Hadoop's, on one thread. Both verify the local checksums, and the files are in the page cache. */
public final class ReadSuite implements Suite {
    private static final int BATCH_KEYS = 10_000;
    private static final long SMALL_CACHE_BYTES = 16 << 20;

    @Override
    public String name() {
        return "mapfile-read";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        bench.stopTrino();
        try (JobOutput job = JobOutput.write(bench, JobOutput.RECORDS * bench.scale())) {
            lookUpBatch(bench, job);
            scan(bench, job);
            openForOneKey(bench, job);
            memory(bench, job);
        }
    }

    /** Our cache starts empty, so the time includes checking every part's index and filter. */
    private static void openForOneKey(Workbench bench, JobOutput job) throws Exception {
        List<Text> key = job.randomKeys(0, 1);
        Timing.Task ours = () -> new TableReader(job.directory()).read(TableReader.filter(key));
        // A server has compiled this code long ago; Hadoop's is one loop, which its first run compiles.
        Timing.best(Math.max(1, 30 / bench.scale()), ours);
        double[] seconds = Timing.bestInTurns(5, ours, () -> {
            try (Closer closer = Closer.create()) {
                getFromEachPart(open(job, closer), key);
            }
        });
        bench.report(Comparison.seconds("open and answer one absent key", seconds[0], "BloomMapFile.Reader", seconds[1])
                .atLeast(10));
    }

    private static void lookUpBatch(Workbench bench, JobOutput job) throws Exception {
        List<Text> keys = job.randomKeys(BATCH_KEYS / 2, BATCH_KEYS / 2);
        TableReader table = new TableReader(job.directory());
        try (Closer closer = Closer.create()) {
            List<MapFile.Reader> parts = open(job, closer);
            long answer = table.read(TableReader.filter(keys));
            Workbench.checkSameAnswer(answer, getFromEachPart(parts, keys));
            Workbench.checkSameAnswer(answer, getByPartitioner(parts, keys));
            double[] seconds = Timing.bestInTurns(
                    25,
                    () -> table.read(TableReader.filter(keys)),
                    () -> getFromEachPart(parts, keys),
                    () -> getByPartitioner(parts, keys));
            String what = "10,000 random keys, half absent, files open";
            bench.report(Comparison.seconds(what, seconds[0], "get on each part", seconds[1])
                    .atLeast(2));
            bench.report(Comparison.seconds(what, seconds[0], "get, knowing the partitioner", seconds[2]));
        }
    }

    private static void scan(Workbench bench, JobOutput job) throws Exception {
        TableReader table = new TableReader(job.directory());
        long[] answers = new long[2];
        double[] seconds = Timing.bestInTurns(
                3, () -> answers[0] = table.read(Filter.ALL), () -> answers[1] = scanWithHadoop(job));
        Workbench.checkSameAnswer(answers[0], answers[1]);
        bench.report(Comparison.seconds("full scan of map files", seconds[0], "SequenceFile.Reader", seconds[1])
                .atLeast(1.2));
    }

    private static void memory(Workbench bench, JobOutput job) throws IOException {
        try (JobOutput tenth = JobOutput.write(bench, job.records() / 10)) {
            String peer = "a tenth of the data";
            bench.report(Comparison.bytes(
                            "heap of a full scan", peakHeap(job, Filter.ALL), peer, peakHeap(tenth, Filter.ALL))
                    .atMost(1.5));
            bench.report(Comparison.bytes(
                            "heap of 10,000 lookups with a 16 MB cache",
                            peakHeap(job, TableReader.filter(job.randomKeys(BATCH_KEYS, 0))),
                            peer,
                            peakHeap(tenth, TableReader.filter(tenth.randomKeys(BATCH_KEYS, 0))))
                    .atMost(1.5));
        }
    }

    private static double peakHeap(JobOutput job, Filter filter) throws IOException {
        LiveHeap heap = new LiveHeap();
        new TableReader(job.directory(), SMALL_CACHE_BYTES).read(filter, heap::sample);
        return heap.peak();
    }

    private static List<MapFile.Reader> open(JobOutput job, Closer closer) throws IOException {
        List<MapFile.Reader> readers = new ArrayList<>();
        for (Path part : job.parts()) {
            readers.add(closer.register(new BloomMapFile.Reader(part, HADOOP)));
        }
        return readers;
    }

    /** The files do not say how the job shared out its keys, so a table has to ask every part. */
    private static long getFromEachPart(List<MapFile.Reader> parts, List<Text> keys) throws IOException {
        Tally tally = new Tally();
        Text value = new Text();
        for (MapFile.Reader part : parts) {
            for (Text key : keys) {
                get(part, key, value, tally);
            }
        }
        return tally.sum();
    }

    private static long getByPartitioner(List<MapFile.Reader> parts, List<Text> keys) throws IOException {
        Tally tally = new Tally();
        Text value = new Text();
        for (Text key : keys) {
            get(parts.get(JobOutput.partOf(key)), key, value, tally);
        }
        return tally.sum();
    }

    private static void get(MapFile.Reader part, Text key, Text value, Tally tally) throws IOException {
        if (part.get(key, value) != null) {
            tally.add(key);
            tally.add(value);
        }
    }

    private static long scanWithHadoop(JobOutput job) throws IOException {
        Tally tally = new Tally();
        Text key = new Text();
        Text value = new Text();
        for (Path part : job.parts()) {
            try (SequenceFile.Reader data =
                    new SequenceFile.Reader(HADOOP, SequenceFile.Reader.file(new Path(part, MapFile.DATA_FILE_NAME)))) {
                while (data.next(key, value)) {
                    tally.add(key);
                    tally.add(value);
                }
            }
        }
        return tally.sum();
    }
}
