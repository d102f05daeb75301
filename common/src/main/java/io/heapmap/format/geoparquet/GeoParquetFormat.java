package io.heapmap.format.geoparquet;

import io.heapmap.commit.Snapshot;
import io.heapmap.format.described.SelfDescribingFormat;
import io.heapmap.parquet.FooterCache;
import io.heapmap.parquet.ParquetFile;
import io.heapmap.spatial.write.RecordEncoding;
import io.heapmap.spatial.write.TargetFileSize;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Column;
import io.heapmap.table.SpatialColumns;
import io.heapmap.table.TableDefinition;
import io.heapmap.table.TableSpec;
import io.heapmap.table.WrittenDefinition;
import io.heapmap.text.ColumnNames;
import io.heapmap.text.ColumnTypes;
import io.heapmap.text.TextFile;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** GeoParquet of any version, and plain Parquet. */
public final class GeoParquetFormat extends SelfDescribingFormat {
    public static final String NAME = "geoparquet";

    private static final Pattern OWN_NAME = Pattern.compile("(?i).*\\.((geo)?parquet(\\.\\w+)?|parq|pq|gpq)");

    private final FooterCache footers;

    /** With at most {@code cacheBytes} of footers and page indexes in memory. */
    public GeoParquetFormat(long cacheBytes) {
        super(
                NAME,
                Stream.concat(GeoParquetOptions.GEOMETRY.stream(), Stream.of(TargetFileSize.PROPERTY))
                        .toList());
        footers = new FooterCache(cacheBytes);
    }

    /** A file's name is enough, so that its damage is reported as for this format. Engines' files have no extension. */
    @Override
    public boolean recognizes(Storage storage, StoredFile location, Map<String, String> properties) throws IOException {
        Snapshot snapshot = Snapshot.of(storage, location.path());
        List<StoredFile> files = snapshot.presentEntries().stream()
                .filter(file ->
                        snapshot.isFile() || (!file.hidden() && TextFile.holdsRecords(file) && file.length() > 0))
                .toList();
        if (files.isEmpty()) {
            return WrittenDefinition.of(snapshot)
                    .filter(written -> written.format().equals(NAME))
                    .isPresent();
        }
        return files.stream().allMatch(file -> OWN_NAME.matcher(file.name()).matches())
                || (files.stream()
                                .noneMatch(
                                        file -> file.directory() || file.name().contains("."))
                        && ParquetFile.startsLikeOne(storage, files.get(0)));
    }

    /** What heapmap wrote has the columns that it was written with, even while it has no file. */
    @Override
    public TableDefinition define(Storage storage, TableSpec spec, List<Path> locations, List<Column> declared)
            throws IOException {
        Optional<WrittenDefinition> written = WrittenDefinition.read(storage, locations.get(0), NAME);
        if (written.isEmpty()) {
            return super.define(storage, spec, locations, declared);
        }
        boolean asWritten =
                declared.isEmpty() && spec.text(ColumnTypes.COLUMN_TYPES).isEmpty() && locations.size() == 1;
        TableDefinition found = super.define(
                storage,
                written.get().fillIn(spec, GeoParquetOptions.GEOMETRY),
                locations,
                asWritten ? written.get().columns() : declared);
        // A column that was added may be in no file yet.
        List<Column> last = GeoParquetOptions.from(found.spec()).hasGeometry() ? SpatialColumns.ALL : List.of();
        Map<String, Column> columns = new LinkedHashMap<>();
        Stream.of(written.get().columns(), found.columns())
                .flatMap(some -> ColumnNames.without(some, last).stream())
                .forEach(column -> columns.put(column.name(), column));
        return found.withColumns(
                Stream.concat(columns.values().stream(), last.stream()).toList());
    }

    /** That the geometry is missing, or is made of two columns, is a matter of the whole table. */
    @Override
    protected TableSpec learn(Storage storage, TableSpec spec, List<StoredFile> files) throws IOException {
        return files.isEmpty()
                ? spec
                : records(spec, List.of()).look(storage, files.get(0), layout -> {
                    if (layout.geometry().isEmpty()) {
                        return spec.with(GeoParquetOptions.GEOMETRY_FIELD, "");
                    }
                    // Fails if it is of no known encoding.
                    GeometryReader.of(layout);
                    return layout.isPoint()
                            ? spec.with(
                                            GeoParquetOptions.X_FIELD,
                                            layout.geometry().get(0).name())
                                    .with(
                                            GeoParquetOptions.Y_FIELD,
                                            layout.geometry().get(1).name())
                            : spec;
                });
    }

    @Override
    protected List<Column> columnsOf(Storage storage, TableSpec spec, StoredFile file) throws IOException {
        return records(spec, List.of())
                .look(
                        storage,
                        file,
                        layout -> layout.columns().stream()
                                .map(field -> layout.reader(field, null).column())
                                .toList());
    }

    @Override
    protected GeoParquetRecords records(TableSpec spec, List<Column> columns) {
        GeoParquetOptions options = GeoParquetOptions.from(spec);
        return new GeoParquetRecords(
                options, options.hasGeometry() ? ColumnNames.without(columns, SpatialColumns.ALL) : columns, footers);
    }

    @Override
    public Optional<RecordEncoding> encoding() {
        return Optional.of(new GeoParquetEncoding());
    }
}
