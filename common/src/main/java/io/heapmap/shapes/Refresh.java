package io.heapmap.shapes;

import com.google.common.base.Throwables;
import com.google.common.base.Verify;
import com.google.common.util.concurrent.MoreExecutors;
import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.FileMbr;
import io.heapmap.master.IndexPublisher;
import io.heapmap.master.IndexedFile;
import io.heapmap.master.Summary;
import io.heapmap.master.Window;
import io.heapmap.storage.Json;
import io.heapmap.storage.Storage;
import io.heapmap.table.Column;
import io.heapmap.table.ColumnType;
import io.heapmap.table.Filter;
import io.heapmap.table.RowCursor;
import io.heapmap.table.RowLayout;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.Table;
import io.heapmap.table.TableSplit;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * FileMBR without MapReduce: reads the new and changed files of a shapes table and publishes its index.
 *
 * <p>{@link #run} does it all in this process. To spread the work, an engine scans this as a table, whose one column
 * has a result for each split, and passes those results to {@link #commit}.
 */
public final class Refresh implements Table {
    public static final String SUFFIX = "refresh_results";

    private static final RowLayout<Result> LAYOUT = new RowLayout<Result>()
            .with(
                    "result",
                    ColumnType.VARCHAR,
                    "What one split held",
                    (row, sink) -> sink.writeString(Json.encode(row)));

    /** The start makes equal findings in two splits of a file two different values. */
    record Result(String filename, long start, long length, Summary summary) {}

    private final Storage storage;
    private final ShapesOptions options;
    private final ShapesTable table;

    Refresh(Storage storage, ShapesOptions options, ShapesTable table) {
        this.storage = storage;
        this.options = options;
        this.table = table;
    }

    public void run(int threads, long splitSize) throws IOException {
        List<TableSplit> splits = plan(Filter.ALL, splitSize, new ScanMetrics());
        List<Result> results = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            CompletionService<Result> scans = new ExecutorCompletionService<>(pool);
            List<Future<Result>> submitted = splits.stream()
                    .map(split -> scans.submit(() -> scan(split, new ScanMetrics())))
                    .toList();
            // As they finish, so that the first failure stops the rest.
            while (results.size() < submitted.size()) {
                results.add(scans.take().get());
            }
        } catch (ExecutionException e) {
            Throwables.throwIfInstanceOf(e.getCause(), IOException.class);
            Throwables.throwIfUnchecked(e.getCause());
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The refresh was cancelled");
        } finally {
            pool.shutdownNow();
            MoreExecutors.shutdownAndAwaitTermination(pool, Duration.ofMinutes(1));
        }
        publish(results);
    }

    /** Publishes the values that a scan of this table gave. */
    public void commit(List<String> results) throws IOException {
        publish(results.stream().map(json -> Json.decode(json, Result.class)).toList());
    }

    @Override
    public List<Column> columns() {
        return LAYOUT.columns();
    }

    @Override
    public List<TableSplit> plan(Filter filter, long splitSize, ScanMetrics metrics) throws IOException {
        IndexPublisher.checkIndexable(table.index());
        ShapesPlanner planner = table.planner(Filter.ALL);
        return filesToRead().stream()
                .flatMap(file -> planner.refreshSplits(file, splitSize).stream())
                .toList();
    }

    @Override
    public RowCursor read(TableSplit split, List<Column> columns, Filter filter, ScanMetrics metrics)
            throws IOException {
        return LAYOUT.cursor(List.of(scan(split, metrics)), columns);
    }

    private List<IndexedFile> filesToRead() throws IOException {
        return table.index().files().stream()
                .filter(file -> file.stored().isPresent() && file.summary().isEmpty())
                .toList();
    }

    private Result scan(TableSplit split, ScanMetrics metrics) throws IOException {
        long rows = 0;
        long geometryBytes = 0;
        FileMbr lines = new FileMbr();
        Bounds padded = new Bounds();
        try (ShapesCursor cursor =
                new ShapesCursor(storage, options, split, List.of(), new Window(Filter.ALL), metrics)) {
            ShapeLine record = cursor.record();
            for (; cursor.next(); rows++) {
                if (!record.isEmpty()) {
                    lines.add(record.bounds(), FileMbr.textSize(cursor.reader().lineLength()));
                    geometryBytes += FileMbr.textSize(record.geometryLength());
                    padded.include(
                            record.x1(), record.y1(), pad(record.x1(), record.x2()), pad(record.y1(), record.y2()));
                }
            }
            Summary summary = new Summary(
                    rows,
                    lines.recordCount(),
                    lines.size(),
                    geometryBytes,
                    cursor.reader().badLines(),
                    lines.bounds().toRectangle().orElse(null),
                    padded.toRectangle().orElse(null),
                    cursor.irregular());
            return new Result(split.file().name(), split.start(), split.length(), summary);
        }
    }

    /** SpatialHadoop's rectangles are half open, so it widens a flat side, though not that of a rect as given. */
    private double pad(double low, double high) {
        return low == high && options.shape() != Shape.RECT ? high + Math.ulp(high) : high;
    }

    private void publish(List<Result> results) throws IOException {
        Map<String, Summary> summaries = new HashMap<>();
        Map<String, Long> bytesCovered = new HashMap<>();
        for (Result result : results) {
            summaries.merge(result.filename(), result.summary(), Summary::plus);
            bytesCovered.merge(result.filename(), result.length(), Long::sum);
        }
        for (IndexedFile file : filesToRead()) {
            Verify.verify(
                    bytesCovered.getOrDefault(file.name(), 0L)
                            == file.stored().orElseThrow().length(),
                    "The results do not cover %s once",
                    file.name());
            summaries.putIfAbsent(file.name(), Summary.EMPTY);
        }
        new IndexPublisher(storage, table.index()).publish(summaries);
    }
}
