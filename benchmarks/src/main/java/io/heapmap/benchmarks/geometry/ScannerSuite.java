package io.heapmap.benchmarks.geometry;

import io.heapmap.benchmarks.Benchmarks;
import io.heapmap.benchmarks.Comparison;
import io.heapmap.benchmarks.Growth;
import io.heapmap.benchmarks.Suite;
import io.heapmap.benchmarks.Workbench;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link ScannerBenchmarks} under JMH, each in a JVM of its own. */
public final class ScannerSuite implements Suite {
    private static final TimeValue ITERATION = TimeValue.milliseconds(250);
    private static final int WARM_UPS = 10;
    private static final int ITERATIONS = 8;

    private static final String VECTORS = "--add-modules=jdk.incubator.vector";

    private static final String WITHOUT_VECTORS = ", without vector instructions";

    /** For one pass over a sample. */
    private record Cost(double seconds, double allocatedBytes) {}

    @Override
    public String name() {
        return "scanners";
    }

    @Override
    public void run(Workbench bench) throws RunnerException {
        bench.stopTrino();
        Sample.noteSource(bench);
        for (Sample sample : Sample.values()) {
            text(bench, sample);
            if (sample == Sample.COUNTIES || sample == Sample.COUNTRIES) {
                binary(bench, sample);
            }
        }
    }

    private static void binary(Workbench bench, Sample sample) throws RunnerException {
        String what = "WKB scanner, " + sample.label();
        double jts = measure("wkbJts", sample, 1, VECTORS).seconds();
        bench.report(
                Comparison.seconds(what, measure("wkbOurs", sample, 1, VECTORS).seconds(), "JTS", jts)
                        .atLeast(25));
        bench.report(Comparison.seconds(
                what + WITHOUT_VECTORS, measure("wkbOurs", sample, 1).seconds(), "JTS", jts));
    }

    private static void text(Workbench bench, Sample sample) throws RunnerException {
        Cost ours = measure("wktOurs", sample, 1, VECTORS);
        Cost jts = measure("wktJts", sample, 1, VECTORS);
        Cost esri = measure("wktEsri", sample, 1, VECTORS);
        Cost peer = jts.seconds() < esri.seconds() ? jts : esri;
        String peerName = jts.seconds() < esri.seconds() ? "JTS" : "Esri";
        String what = "WKT scanner, " + sample.label();
        bench.report(Comparison.seconds(what, ours.seconds(), peerName, peer.seconds())
                .atLeast(sample == Sample.POINTS ? 12 : 20));
        bench.report(Comparison.seconds(
                what + WITHOUT_VECTORS, measure("wktOurs", sample, 1).seconds(), peerName, peer.seconds()));

        // JMH itself allocates a few kilobytes in each iteration, which the rounding drops; any object has 16 bytes.
        int values = sample.wkt().size();
        bench.report(Comparison.bytes(
                        what + ", allocated per value",
                        Math.floor(ours.allocatedBytes() / values),
                        peerName,
                        Math.floor(peer.allocatedBytes() / values))
                // The few numbers of 17 digits that are hard to round go to the JDK's parser, which allocates.
                .atMost(sample == Sample.LINES ? 0.001 : 0));
        if (bench.scale() > 1) {
            bench.report(Growth.time(
                    what,
                    bench.scale(),
                    ours.seconds(),
                    measure("wktOurs", sample, bench.scale(), VECTORS).seconds()));
        }
    }

    private static Cost measure(String method, Sample sample, int copies, String... jvmOptions) throws RunnerException {
        RunResult result = new Runner(new OptionsBuilder()
                        .include(ScannerBenchmarks.class.getName() + "." + method + "$")
                        .param("sample", sample.name())
                        .param("copies", Integer.toString(copies))
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.SECONDS)
                        .warmupIterations(WARM_UPS)
                        .warmupTime(ITERATION)
                        .measurementIterations(ITERATIONS)
                        .measurementTime(ITERATION)
                        .forks(1)
                        .jvmArgsAppend(
                                "-Xmx1g",
                                "-D" + Benchmarks.DATA_PROPERTY + "=" + System.getProperty(Benchmarks.DATA_PROPERTY))
                        .jvmArgsPrepend(jvmOptions)
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
        return new Cost(
                result.getPrimaryResult().getStatistics().getMin(),
                result.getSecondaryResults()
                        .get("gc.alloc.rate.norm")
                        .getStatistics()
                        .getMin());
    }
}
