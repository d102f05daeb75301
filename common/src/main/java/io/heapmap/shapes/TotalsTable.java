package io.heapmap.shapes;

import static io.heapmap.table.ColumnType.BIGINT;
import static io.heapmap.table.ColumnType.VARCHAR;

import com.google.common.collect.Lists;
import io.heapmap.master.IndexedFile;
import io.heapmap.master.Summary;
import io.heapmap.master.Window;
import io.heapmap.storage.Json;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Column;
import io.heapmap.table.Filter;
import io.heapmap.table.Metric;
import io.heapmap.table.RowCursor;
import io.heapmap.table.RowLayout;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.Table;
import io.heapmap.table.TableSplit;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A shapes table's aggregates, taken from its statistics: one row, or one for each file that has rows. Only for a
 * filter for which {@link ShapesTable#hasTotals}. The splits carry the rows, so they are those of that very listing.
 */
public final class TotalsTable implements Table {
    public static final String WHOLE = "totals_whole";
    public static final String BY_FILE = "totals_by_file";

    private static final String KEY = "totals";
    private static final int ROWS_PER_SPLIT = 1000;
    private static final RowLayout<Total> LAYOUT = Window.withBoundsColumns(
                    new RowLayout<Total>(),
                    "of all records",
                    row -> row.summary().extent())
            .with(ShapesCursor.FILENAME, VARCHAR, "The file's name", (row, sink) -> sink.writeString(row.filename()))
            .with(
                    "row_count",
                    BIGINT,
                    "All rows",
                    (row, sink) -> sink.writeLong(row.summary().rows()))
            .with(
                    "record_count",
                    BIGINT,
                    "Rows that are not EMPTY",
                    (row, sink) -> sink.writeLong(row.summary().records()))
            .with(
                    "size",
                    BIGINT,
                    "The size of their geometry",
                    (row, sink) -> sink.writeLong(row.summary().geometryBytes()));

    record Total(String filename, Summary summary) {}

    record Batch(List<Total> rows) {}

    private final ShapesTable table;
    private final boolean byFile;

    TotalsTable(ShapesTable table, boolean byFile) {
        this.table = table;
        this.byFile = byFile;
    }

    @Override
    public List<Column> columns() {
        return LAYOUT.columns();
    }

    @Override
    public List<TableSplit> plan(Filter filter, long splitSize, ScanMetrics metrics) throws IOException {
        List<IndexedFile> files = table.planner(filter).neededFiles(metrics);
        List<Total> perFile = files.stream()
                .map(file -> new Total(file.name(), file.summary().orElseThrow()))
                .toList();
        Summary whole = perFile.stream().map(Total::summary).reduce(Summary.EMPTY, Summary::plus);
        metrics.add(Metric.FILES_SKIPPED, files.size());
        metrics.add(Metric.RECORDS_SKIPPED, whole.records());
        metrics.add(Metric.BAD_RECORDS_SKIPPED, whole.badLines());

        List<Total> rows = byFile
                ? perFile.stream().filter(total -> total.summary().rows() > 0).toList()
                : List.of(new Total("", whole));
        StoredFile directory = table.index().location();
        return Lists.partition(rows, ROWS_PER_SPLIT).stream()
                .map(batch -> TableSplit.whole(directory, Map.of(KEY, Json.encode(new Batch(batch)))))
                .toList();
    }

    @Override
    public RowCursor read(TableSplit split, List<Column> columns, Filter filter, ScanMetrics metrics) {
        return LAYOUT.cursor(Json.decode(split.details().get(KEY), Batch.class).rows(), columns);
    }
}
