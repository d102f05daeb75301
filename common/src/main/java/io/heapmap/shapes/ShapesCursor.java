package io.heapmap.shapes;

import static io.heapmap.table.ColumnType.BIGINT;
import static io.heapmap.table.ColumnType.VARCHAR;
import static io.heapmap.table.ColumnType.VARCHAR_ARRAY;
import static io.heapmap.table.ColumnType.VARCHAR_MAP;

import io.heapmap.master.Window;
import io.heapmap.storage.Storage;
import io.heapmap.table.Column;
import io.heapmap.table.Metric;
import io.heapmap.table.RowCursor;
import io.heapmap.table.RowLayout;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.TableSplit;
import io.heapmap.table.ValueSink;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The rows of one split of a shapes table, and that table's columns. */
final class ShapesCursor implements RowCursor {
    static final String FILENAME = "filename";

    private static final RowLayout<ShapesCursor> COMMON = Window.withBoundsColumns(
                    new RowLayout<ShapesCursor>()
                            .with(
                                    "geometry",
                                    VARCHAR,
                                    "The geometry as WKT",
                                    (row, sink) -> row.record().writeGeometry(sink)),
                    "of the geometry; NULL if it is EMPTY",
                    row -> row.record().bounds().toRectangle())
            .with(
                    "fields",
                    VARCHAR_ARRAY,
                    "The line's other fields",
                    (row, sink) -> sink.writeList(row.record().fields()))
            .with("line", VARCHAR, "The whole line", (row, sink) -> row.reader.writeLine(sink))
            .with(FILENAME, VARCHAR, "The name of the record's file", (row, sink) -> sink.writeString(row.filename()));
    private static final RowLayout<ShapesCursor> WITH_ID_AND_TAGS = COMMON.with(
                    "id",
                    BIGINT,
                    "The OpenStreetMap id",
                    (row, sink) -> sink.writeLong(row.record().id()))
            .with(
                    "tags",
                    VARCHAR_MAP,
                    "The OpenStreetMap tags",
                    (row, sink) -> sink.writeMap(row.record().tags()));

    private final String ownName;
    private final List<RowLayout.FieldWriter<ShapesCursor>> writers;
    private final Window window;
    private final ScanMetrics metrics;
    private final Optional<Replicas> replicas;
    private final RecordReader reader;
    private long badLinesCounted;

    ShapesCursor(
            Storage storage,
            ShapesOptions options,
            TableSplit split,
            List<Column> columns,
            Window window,
            ScanMetrics metrics)
            throws IOException {
        this.window = window;
        this.metrics = metrics;
        ownName = split.file().name();
        writers = layout(options.shape()).writers(columns);
        replicas = Replicas.of(storage, options, split, metrics);
        reader = new RecordReader(storage, options, split, metrics);
    }

    static RowLayout<ShapesCursor> layout(Shape shape) {
        return shape.hasIdAndTags() ? WITH_ID_AND_TAGS : COMMON;
    }

    @Override
    public boolean next() throws IOException {
        boolean found = false;
        while (!found && reader.next()) {
            found = window.mayAdmit(record().bounds())
                    && (replicas.isEmpty() || replicas.get().reports(reader));
        }
        if (reader.badLines() > badLinesCounted) {
            metrics.add(Metric.BAD_RECORDS_SKIPPED, reader.badLines() - badLinesCounted);
            badLinesCounted = reader.badLines();
        }
        return found;
    }

    @Override
    public void write(int column, ValueSink sink) {
        writers.get(column).write(this, sink);
    }

    @Override
    public String path(TableSplit split) {
        String own = split.file().location();
        return replicas.isEmpty() ? own : own.substring(0, own.length() - ownName.length()) + filename();
    }

    ShapeLine record() {
        return reader.record();
    }

    RecordReader reader() {
        return reader;
    }

    boolean irregular() {
        return replicas.filter(Replicas::irregular).isPresent();
    }

    private String filename() {
        return replicas.isEmpty() ? ownName : replicas.get().home(record().bounds());
    }

    @Override
    public long memoryBytes() {
        return reader.memoryBytes() + replicas.map(Replicas::memoryBytes).orElse(0L);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
