package io.heapmap.benchmarks.shapes;

import static io.heapmap.benchmarks.Workbench.rows;

import io.heapmap.benchmarks.Comparison;
import io.heapmap.benchmarks.Growth;
import io.heapmap.benchmarks.Suite;
import io.heapmap.benchmarks.Timing;
import io.heapmap.benchmarks.Workbench;
import io.heapmap.benchmarks.geometry.Sample;
import io.heapmap.geometry.Rectangle;
import io.heapmap.master.MasterReader;
import io.heapmap.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Reading every line of a directory of polygons: for its index, and for its extent. */
public final class RefreshSuite implements Suite {
    private static final long BYTES = 1_000_000_000;
    private static final int FILES = 16;
    private static final String WHAT = "refresh of 1 GB of WKT";

    @Override
    public String name() {
        return "refresh";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        List<String> polygons = Sample.polygons(bench);
        LocalShapes shapes = new LocalShapes(Sample.write(bench, polygons, BYTES, FILES), "wkt");

        double ours = refreshSeconds(shapes);
        Rectangle indexed = indexedExtent(shapes);
        double peer = Timing.best(2, () -> Workbench.checkSameAnswer(indexed, extentByJts(shapes.directory())));
        bench.report(Comparison.seconds(WHAT, ours, "Hadoop's LineReader and JTS", peer)
                .atLeast(8));
        if (bench.scale() > 1) {
            LocalShapes large = new LocalShapes(Sample.write(bench, polygons, BYTES * bench.scale(), FILES), "wkt");
            bench.report(Growth.time(WHAT, bench.scale(), ours, refreshSeconds(large)));
        }

        shapes.deleteIndex();
        try (Connection trino = bench.trino().connect()) {
            double[] best = Timing.bestInTurns(
                    6,
                    () -> rows(trino, "SELECT min(x1), min(y1), max(x2), max(y2) FROM " + shapes.sql()),
                    () -> rows(trino, "SELECT count(line) FROM " + shapes.sql()));
            bench.report(Comparison.seconds("extent of 1 GB of WKT by scanning", best[0], "count(line)", best[1])
                    .atMost(2.5));
        }
    }

    private static double refreshSeconds(LocalShapes shapes) throws Exception {
        return Timing.best(4, () -> {
            shapes.deleteIndex();
            shapes.refresh();
        });
    }

    private static Rectangle indexedExtent(LocalShapes shapes) throws IOException {
        Storage storage = Storage.shared(LocalShapes.HADOOP);
        return MasterReader.readAll(
                        storage,
                        storage.require(
                                new org.apache.hadoop.fs.Path(shapes.master().toUri())))
                .stream()
                .flatMap(file -> file.bounds().stream())
                .reduce(Rectangle::union)
                .orElseThrow();
    }

    /** A parallel stream has a thread for each processor, as the refresh does. */
    private static Rectangle extentByJts(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> !file.getFileName().toString().startsWith("_")).toList().parallelStream()
                    .map(RefreshSuite::fileExtentByJts)
                    .reduce(Rectangle::union)
                    .orElseThrow();
        }
    }

    private static Rectangle fileExtentByJts(Path file) {
        WKTReader parser = new WKTReader();
        Envelope extent = new Envelope();
        try (LineReader lines = new LineReader(Files.newInputStream(file))) {
            for (Text line = new Text(); lines.readLine(line) > 0; ) {
                extent.expandToInclude(parser.read(line.toString()).getEnvelopeInternal());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ParseException e) {
            throw new IllegalStateException(e);
        }
        return new Rectangle(extent.getMinX(), extent.getMinY(), extent.getMaxX(), extent.getMaxY());
    }
}
