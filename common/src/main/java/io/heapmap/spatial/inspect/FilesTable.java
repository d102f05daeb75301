package io.heapmap.spatial.inspect;

import static io.heapmap.table.ColumnType.BIGINT;
import static io.heapmap.table.ColumnType.INSTANT;
import static io.heapmap.table.ColumnType.VARCHAR;

import io.heapmap.index.DirectoryIndex;
import io.heapmap.index.IndexedFile;
import io.heapmap.spatial.scan.SpatialDirectory;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Column;
import io.heapmap.table.Filter;
import io.heapmap.table.RowCursor;
import io.heapmap.table.RowLayout;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.Table;
import io.heapmap.table.TableSplit;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code "table$files"}: each data file, and whether the index still describes it. */
record FilesTable(SpatialDirectory directory) implements Table {
    private static final RowLayout<IndexedFile> LAYOUT = new RowLayout<IndexedFile>()
            .withFilename(IndexedFile::name)
            .with(
                    "length",
                    BIGINT,
                    "Its bytes as stored",
                    optional(row -> row.stored().map(StoredFile::length)))
            .with(
                    "modified",
                    INSTANT,
                    "When it last changed",
                    optional(row -> row.stored().map(StoredFile::modified)))
            .withBounds(
                    "of its records, as the index last saw them",
                    row -> row.listed().flatMap(IndexedFile.Listed::bounds))
            .with(
                    "record_count",
                    BIGINT,
                    "Its records that are not EMPTY, as the index last saw them",
                    optional(row -> row.listed().map(IndexedFile.Listed::recordCount)))
            .with(
                    "status",
                    VARCHAR,
                    "fresh, stale, unlisted or missing",
                    (row, sink) -> sink.writeString(row.status().name().toLowerCase(Locale.ROOT)));

    private static RowLayout.FieldWriter<IndexedFile> optional(Function<IndexedFile, Optional<Long>> value) {
        return (row, sink) -> value.apply(row).ifPresentOrElse(sink::writeLong, sink::writeNull);
    }

    @Override
    public List<Column> columns() {
        return LAYOUT.columns();
    }

    @Override
    public List<TableSplit> plan(Filter filter, long splitSize, ScanMetrics metrics) throws IOException {
        return List.of(TableSplit.whole(directory.listing().location(), Map.of()));
    }

    @Override
    public RowCursor read(TableSplit split, List<Column> columns, Filter filter, ScanMetrics metrics)
            throws IOException {
        DirectoryIndex index = directory.index();
        // Only the commit says which of heapmap's own parts should be there.
        Stream<IndexedFile> lost = directory.spec().snapshot(directory.storage()).missing().stream()
                .map(index::file);
        return LAYOUT.cursor(Stream.concat(index.files().stream(), lost).toList(), columns);
    }
}
