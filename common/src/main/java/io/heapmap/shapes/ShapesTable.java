package io.heapmap.shapes;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Range;
import io.heapmap.geometry.Rectangle;
import io.heapmap.master.DirectoryIndex;
import io.heapmap.master.IndexedFile;
import io.heapmap.master.MasterTable;
import io.heapmap.master.Summary;
import io.heapmap.master.Window;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Column;
import io.heapmap.table.Filter;
import io.heapmap.table.RowCursor;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.Table;
import io.heapmap.table.TableSplit;
import io.heapmap.text.Compression;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** The records of a directory's data files, or of one file, as a table. */
public final class ShapesTable implements Table {
    private static final Set<String> FILTER_COLUMNS = ImmutableSet.<String>builder()
            .addAll(Window.COLUMNS)
            .add(ShapesCursor.FILENAME)
            .build();
    // Guesses, for the files that no index describes.
    private static final int USUAL_LINE_BYTES = 200;
    private static final int USUAL_COMPRESSION_RATIO = 3;

    private final Storage storage;
    private final Path location;
    private final ShapesOptions options;
    private DirectoryIndex index;

    ShapesTable(Storage storage, Path location, ShapesOptions options) {
        this.storage = storage;
        this.location = location;
        this.options = options;
    }

    @Override
    public List<Column> columns() {
        return ShapesCursor.layout(options.shape()).columns();
    }

    @Override
    public void validate() throws IOException {
        index();
    }

    @Override
    public Set<String> filterColumns() {
        return FILTER_COLUMNS;
    }

    @Override
    public Set<String> exactFilterColumns() {
        return Set.of(ShapesCursor.FILENAME);
    }

    @Override
    public List<TableSplit> plan(Filter filter, long splitSize, ScanMetrics metrics) throws IOException {
        ShapesPlanner planner = planner(filter);
        return planner.neededFiles(metrics).stream()
                .flatMap(file -> planner.scanSplits(file, splitSize).stream())
                .toList();
    }

    @Override
    public RowCursor read(TableSplit split, List<Column> columns, Filter filter, ScanMetrics metrics)
            throws IOException {
        return new ShapesCursor(storage, options, split, columns, new Window(filter), metrics);
    }

    @Override
    public OptionalLong estimateRows(Filter filter) throws IOException {
        return OptionalLong.of(neededFiles(filter).stream()
                .mapToLong(ShapesTable::estimateRows)
                .sum());
    }

    private static long estimateRows(IndexedFile file) {
        StoredFile stored = file.stored().orElseThrow();
        long textBytes = stored.length() * (Compression.of(stored) == Compression.NONE ? 1 : USUAL_COMPRESSION_RATIO);
        return file.summary()
                .map(Summary::rows)
                .or(() -> file.listing().map(IndexedFile.Listing::recordCount))
                .orElse((textBytes + USUAL_LINE_BYTES - 1) / USUAL_LINE_BYTES);
    }

    @Override
    public Map<String, Range<Double>> estimateRanges(Filter filter) throws IOException {
        List<IndexedFile> files = neededFiles(filter);
        if (files.stream().anyMatch(file -> file.listing().isEmpty())) {
            return Map.of();
        }
        return files.stream()
                .flatMap(file -> file.listing().orElseThrow().bounds().stream())
                .reduce(Rectangle::union)
                .map(extent -> {
                    Range<Double> x = Range.closed(extent.x1() + 0.0, extent.x2() + 0.0);
                    Range<Double> y = Range.closed(extent.y1() + 0.0, extent.y2() + 0.0);
                    return Map.of("x1", x, "x2", x, "y1", y, "y2", y);
                })
                .orElse(Map.of());
    }

    @Override
    public Optional<Table> sideTable(String suffix) {
        return Optional.ofNullable(
                switch (suffix) {
                    case "master" -> MasterTable.in(storage, location);
                    case "files" -> new FilesTable(this);
                    case TotalsTable.WHOLE -> new TotalsTable(this, false);
                    case TotalsTable.BY_FILE -> new TotalsTable(this, true);
                    case Refresh.SUFFIX -> refresh();
                    default -> null;
                });
    }

    /** Whether statistics describe every file that the filter needs, so that {@link TotalsTable} can answer. */
    public boolean hasTotals(Filter filter) throws IOException {
        return Window.COLUMNS.stream().noneMatch(filter::constrains)
                && neededFiles(filter).stream().allMatch(file -> file.summary().isPresent());
    }

    public Refresh refresh() {
        return new Refresh(storage, options, this);
    }

    private List<IndexedFile> neededFiles(Filter filter) throws IOException {
        return planner(filter).neededFiles(new ScanMetrics());
    }

    ShapesPlanner planner(Filter filter) throws IOException {
        return new ShapesPlanner(index(), options, filter);
    }

    StoredFile location() throws IOException {
        return storage.require(location);
    }

    synchronized DirectoryIndex index() throws IOException {
        if (index == null) {
            index = new DirectoryIndex(storage, location, options.reading());
        }
        return index;
    }
}
