package io.heapmap.benchmarks.mapfile;

import com.google.common.collect.Range;
import io.heapmap.TableFormats;
import io.heapmap.mapfile.MapFileFormat;
import io.heapmap.storage.Storage;
import io.heapmap.table.Filter;
import io.heapmap.table.RowCursor;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.ScanTask;
import io.heapmap.table.Table;
import io.heapmap.table.TableSpec;
import io.heapmap.table.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;

/** An open table of map files with a cache of its own, which plans and reads on one thread. */
final class TableReader {
    static final Configuration HADOOP = new Configuration();
    static final Storage STORAGE = Storage.shared(HADOOP);

    private static final long SPLIT_BYTES = 64 << 20;

    private final Table table;

    TableReader(Path directory) {
        this(directory, TableFormats.DEFAULT_CACHE_BYTES);
    }

    TableReader(Path directory, long cacheBytes) {
        this.table = new MapFileFormat(cacheBytes).open(STORAGE, spec(directory));
    }

    static TableSpec spec(Path directory) {
        return new TableSpec(MapFileFormat.NAME, directory.toString(), Map.of());
    }

    static Filter filter(List<Text> keys) {
        return Filter.of(
                MapFileFormat.KEY,
                keys.stream()
                        .map(key -> Range.singleton(Value.of(key.copyBytes())))
                        .toList());
    }

    /** The {@link Tally} of the keys and values that a filter admits. */
    long read(Filter filter) throws IOException {
        return read(filter, () -> {});
    }

    long read(Filter filter, Runnable beforeClosingASplit) throws IOException {
        Tally tally = new Tally();
        for (ScanTask task : ScanTask.plan(table, filter, SPLIT_BYTES)) {
            try (RowCursor cursor = task.open(table, table.columns(), filter, new ScanMetrics())) {
                while (cursor.next()) {
                    cursor.write(0, tally);
                    cursor.write(1, tally);
                }
                beforeClosingASplit.run();
            }
        }
        return tally.sum();
    }
}
